"""Chances, found by playing the real rules many times."""
