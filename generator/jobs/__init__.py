"""Whole jobs: a game goes through pages and press, and the results reach the disk safely."""
