"""A guild's own entries over the bundled ones, and the checks on changing them."""
