"""/library: a server's own entries."""
