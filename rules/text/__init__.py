"""Text as people type and read it, and the limits on it. Nothing here knows the game."""
