"""Objectives, which are all house rules: a record for each kind, and the rules that they share."""
