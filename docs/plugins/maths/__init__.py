"""Formulas, as MathML with a font of their own."""
