"""Every decision on who may see and do what.

`rights` is for a battle, `gms` for a campaign, `authors` for the library, and `server` for the rest.
"""
