"""What waits to be finished: forms, drafts of entries, what a button can still do, and owed posts."""
