"""Fonts, unit tables, ships, crews, scenarios and help topics."""
