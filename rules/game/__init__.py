"""The rules of play: checks, contests, locks, sheets and the clock, under some house rules."""
