"""The home page: its layout, and the figure on its first screen."""
