"""The log, luck, and what is stored about a person."""
