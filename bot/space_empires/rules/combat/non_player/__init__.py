"""Forces that play themselves, as the books prescribe."""
