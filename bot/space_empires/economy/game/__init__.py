"""A game as its campaign keeps it: the clock, with its deadline, its dice and what it owes the channel."""
