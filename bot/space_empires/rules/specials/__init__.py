"""The specials, each a `Definition` beside its functions, and the playing of cards by standing order."""
