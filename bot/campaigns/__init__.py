"""Campaigns and their belongings, and Undo for changes made outside battles."""
