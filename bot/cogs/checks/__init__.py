"""Checks, saves, contests, and the rolls that a GM calls for."""
