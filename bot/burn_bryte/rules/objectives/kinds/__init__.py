"""One record for each kind of objective. Each module lists its own in `RULES`."""
