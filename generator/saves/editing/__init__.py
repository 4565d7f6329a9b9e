"""What the preview's editor does with a game's files and the project's characters. It knows no browser."""
