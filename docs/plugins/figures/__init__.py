"""Figures, still and live. Python finds the exact data, and the scripts show it."""
