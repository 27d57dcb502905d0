"""Background work: deadlines, retries and clearing up."""
