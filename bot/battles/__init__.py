"""The one path that changes a battle."""
