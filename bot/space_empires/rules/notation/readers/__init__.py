"""What can be written on one Group: a module for each kind of word."""
