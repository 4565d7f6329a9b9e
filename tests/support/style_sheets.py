"""WeasyPrint parses a document's style sheets afresh for each layout. In the tests it parses each one once."""

import logging
import re
from logging.handlers import BufferingHandler

from generator.press.weasy import import_weasyprint

# These rules change the document that they are parsed for, and not only their own sheet.
_REACHING_OUT = re.compile(r"@(?!font-face|page|media|top|bottom|left|right)")


def parse_each_once():
    weasyprint = import_weasyprint()
    parse = weasyprint.CSS

    def style_sheet(*arguments, string=None, font_config=None, **options):
        if not isinstance(string, str) or not font_config or _REACHING_OUT.search(string):
            return parse(*arguments, string=string, font_config=font_config, **options)
        # Parsing loads a sheet's fonts into the configuration, so each configuration has its own sheets.
        known = vars(font_config).setdefault("parsed_sheets", {})
        if string in known:
            return known[string]
        warnings = BufferingHandler(capacity=10**6)
        warnings.setLevel(logging.WARNING)
        weasyprint.LOGGER.addHandler(warnings)
        try:
            sheet = parse(string=string, font_config=font_config, **options | {"page_rules": None})
        finally:
            weasyprint.LOGGER.removeHandler(warnings)
        if not warnings.buffer:  # A faulty sheet must give its warnings every time.
            known[string] = sheet
        return sheet

    weasyprint.CSS = weasyprint.css.CSS = style_sheet
