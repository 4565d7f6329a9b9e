"""YAML files to nodes that know their lines, and those nodes to models."""
