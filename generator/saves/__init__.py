"""Characters on disk: the stacks that were printed, and the files that players keep and edit."""
