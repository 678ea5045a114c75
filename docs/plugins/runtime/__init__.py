"""Python in the reader's browser: what the site serves for it, and the scripts that load it."""

from docs.plugins.runtime.downloads import npm_files
from docs.plugins.runtime.package import wheel_uri
from docs.plugins.runtime.versions import versioned

__all__ = ["npm_files", "versioned", "wheel_uri"]
