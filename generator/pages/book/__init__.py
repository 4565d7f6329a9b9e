"""The rulebook: its chapters, cover, index and drawings, and where it can be cut into parts."""
