"""Setting up a fight: the quick fight, who is brought into it, and how hard it is."""
