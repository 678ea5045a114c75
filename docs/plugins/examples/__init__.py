"""Examples and exercises that the reader edits and runs."""
