"""A loaded battle, a change to it, and its history."""
