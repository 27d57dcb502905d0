"""What a call does to a campaign and its belongings, whichever command it came by."""
