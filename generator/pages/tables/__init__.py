"""Laying out tables. Any table in columns is a `Grid`, and `grids.py` sets them all."""
