"""Copies a torch module by running it. Only this folder imports torch."""
