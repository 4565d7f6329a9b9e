"""Files to placed nodes, and placed nodes to models."""
