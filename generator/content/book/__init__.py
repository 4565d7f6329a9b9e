"""book.md, or the folder `book`, as chapters. Whatever cannot be printed as it was meant gets a warning."""
