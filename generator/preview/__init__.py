"""The live preview: a server on this computer that prints pages again as their files are saved."""
