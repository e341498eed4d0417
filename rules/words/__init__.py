"""The words of a check: one parser for every command, with a vocabulary from the house rules."""
