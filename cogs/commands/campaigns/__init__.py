"""/campaign: making and running campaigns, their journals, and their files."""
