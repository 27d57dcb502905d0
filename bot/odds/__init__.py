"""What every game needs to find chances: worker processes and statistics."""
