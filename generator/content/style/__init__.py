"""A game's own look: its typefaces and its CSS."""
