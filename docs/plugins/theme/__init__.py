"""The site's look."""
