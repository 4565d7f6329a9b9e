"""Whole commands, cold, beside their baselines. Run with `make bench`."""
