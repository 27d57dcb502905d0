"""Lending belongings to a battle, and what it saves when it closes."""
