"""Adventures and the GM's notes, from YAML or from Markdown."""
