"""Figures that the reader moves. Python finds the exact data, and docs/assets/live/ shows it.

A live figure is made of ordinary panels, with a few elements of its own laid on each.
"""
