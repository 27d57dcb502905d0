"""The production sheet. Only its orders are stored, and every figure is worked out from them afresh."""
