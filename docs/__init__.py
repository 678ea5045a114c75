"""The pages, the code beside them, and in `plugins` the code that makes a site of them."""
