"""Dice notation, damage and macros."""
