"""YAML in; a validated, immutable Game out, or problems with file and line."""
