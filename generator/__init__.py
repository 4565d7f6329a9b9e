"""Saddlestitch: a folder of YAML in, a tabletop game on paper out."""
