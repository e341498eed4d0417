"""A server's games, and who runs each."""
