"""Running a battle: starting and closing it, seats, deadlines, undo and consent."""
