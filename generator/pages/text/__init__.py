"""Texts as HTML, for every document."""
