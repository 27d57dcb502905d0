"""What the economy stores, and the rules that it refuses by."""
