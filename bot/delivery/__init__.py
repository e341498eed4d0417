"""Taking requests from Discord and delivering Replies to it."""
