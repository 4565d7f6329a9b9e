"""A game and its characters in; HTML out, through Jinja. Knows no PDF."""
