"""How a [[reference]] is written. What one means is worked out in content/references.py."""

import re

REFERENCE = re.compile(r"\[\[([^\[\]\n]{1,200})\]\]")
ROLL = re.compile(r"roll *: *(?P<on>.+?)(?: +as +(?P<name>[^.|]+))?", re.IGNORECASE)  # inside the brackets
EMBEDS = ("table", "check", "odds", "steps", "section")  # what [[VERB: name]] can show
IF_KNOWN = "|?"  # ends a reference in a Markdown book, which may well be a link to a page that is not here
