"""A reader's work: keeping it, showing what is solved, and marking what is handed in."""
