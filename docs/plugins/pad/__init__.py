"""A pad on which the reader draws a digit, and a network reads it."""
