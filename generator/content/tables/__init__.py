"""The one table reader. Whatever a table was typed in, its cells are a `Grid`, and its rows become entries."""
