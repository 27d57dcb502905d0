"""Finished battles taken together: a campaign's journal, its file, and a zip of old battles."""
