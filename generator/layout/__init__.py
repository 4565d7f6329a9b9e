"""Pages as frames with slots, so that each distinct filling is typeset once. Knows no game."""
