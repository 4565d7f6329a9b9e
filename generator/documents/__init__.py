"""The list of documents, building them, and getting them to the disk safely."""
