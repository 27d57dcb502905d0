"""SQLite: one file per guild."""
