"""Networks in and out: saved files, and copies of scikit-learn and torch models."""
