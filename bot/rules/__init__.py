"""What the rules of every game share. Pure: no Discord, SQL, Pillow, clock or global random."""
