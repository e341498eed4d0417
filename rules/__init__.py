"""The game itself: frozen values in and out, with no Discord, database, clock or random source."""
