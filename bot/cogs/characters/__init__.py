"""Character sheets, and finding the one that a line is about."""
