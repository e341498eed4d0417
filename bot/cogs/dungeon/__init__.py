"""The dungeon clock, random tables and initiative."""
