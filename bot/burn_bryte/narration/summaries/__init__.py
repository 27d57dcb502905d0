"""What is said after a round, and after the battle."""
