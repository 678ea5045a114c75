"""The site's look: templates that override the Material theme's, a stylesheet and typefaces."""
