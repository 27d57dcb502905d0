"""Every decision on who may see and do what: `rights` in a battle, `gms` in a campaign, and `server`."""
