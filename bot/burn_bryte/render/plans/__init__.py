"""Deck plans: the hull or walls, the rooms with their names, and the doors and corridors between them."""
