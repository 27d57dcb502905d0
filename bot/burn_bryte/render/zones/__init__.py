"""The zones: rings around the ship, cut into facings, with the turrets' arcs and room for tokens."""
