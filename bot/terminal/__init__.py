"""The second front end: the same actions in a terminal."""
