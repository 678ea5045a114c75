"""Colours and SVG on NumPy alone, so that they also work in the browser."""
