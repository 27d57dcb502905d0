"""Views and events as text."""
