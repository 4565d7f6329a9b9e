"""The command `new`: starting a game as a copy of another, or from a book in Markdown."""
