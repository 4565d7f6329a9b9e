"""HTML in; PDF out, through WeasyPrint and pikepdf. Knows no game."""
