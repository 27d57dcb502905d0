"""Events in words, as they happen."""
