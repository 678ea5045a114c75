"""Predict, then see: a question that keeps the next figure back until the reader has picked."""
