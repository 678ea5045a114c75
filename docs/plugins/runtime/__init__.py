"""Python in the reader's browser: what the site serves for it, and the scripts that load it."""
