"""Locks, traps and other careful work, with the failure table."""
