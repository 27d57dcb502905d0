"""The migrations of a guild's file. Those of a released format are never edited."""
