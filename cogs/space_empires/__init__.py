"""Slash commands for Space Empires alone."""
