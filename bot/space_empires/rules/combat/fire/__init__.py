"""Steps 3 to 7: a Group's target, the roll that it needs, the dice, and what they do."""
