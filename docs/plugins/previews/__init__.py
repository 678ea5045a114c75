"""A page in small: its picture on a card, and the image that a shared link shows."""
