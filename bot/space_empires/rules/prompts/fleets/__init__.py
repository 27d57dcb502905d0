"""Before the fight: starting a battle, and how each owner enters a fleet."""
