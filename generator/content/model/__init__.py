"""What a game folder may say. Field descriptions become editor help and the reference."""
