"""Space Empires 4X battles. Step numbers in comments are those of docs/rules-in-code.md."""
