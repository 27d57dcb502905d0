"""The slash commands that serve every game."""
