"""The exact odds of anything that can be rolled."""
