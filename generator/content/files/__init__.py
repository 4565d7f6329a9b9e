"""Finding a game's folder and its files, and reading them."""
