"""What every layer uses: errors, limits, name matching, and safe writing."""
