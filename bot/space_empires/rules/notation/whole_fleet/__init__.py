"""What can be settled only once every Group has been read."""
