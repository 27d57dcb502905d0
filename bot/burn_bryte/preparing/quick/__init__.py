"""A quick fight: a scenario from a line of areas and a line of enemies, as a GM would type them."""
