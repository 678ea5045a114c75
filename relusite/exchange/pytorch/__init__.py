"""Copies a torch module by running it. Start at `chain`. No other folder imports torch."""

MAX_WEIGHTS = 25_000_000  # how many more weights the copy may have than the model
MAX_WIDTH = 100_000  # how many values one step may make from an image


class Refused(ValueError):
    """The model cannot be copied, and inputs of another shape would not help."""
