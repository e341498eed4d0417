"""The party and its hit points."""
