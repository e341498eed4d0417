"""Who sees a roll, and the GM's side of hidden results."""
