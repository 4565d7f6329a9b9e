"""Running a game's templates safely, with the pictures, fonts and helpers that they use."""
