"""Dice notation: one syntax tree, which the parser builds and the roller and the odds walk."""
