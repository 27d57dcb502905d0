"""The games. Pure: no Discord, SQL, Pillow, clock or global random."""
