"""The pages in docs/notebooks/, which are also served as Jupyter notebooks."""
