"""What the GM can overrule or add in mid-battle. Every edit leaves a public note."""
