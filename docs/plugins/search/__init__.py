"""The site's search: passages indexed by Pagefind, and a dialog that loads when it is opened."""
