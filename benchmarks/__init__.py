"""Measurements. Run one with `./run bench NAME`."""
