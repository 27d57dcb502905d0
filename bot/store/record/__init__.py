"""A battle's past: its steps, and its state at each that can be undone."""
