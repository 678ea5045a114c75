"""Colours and SVG on NumPy alone, so that they also work in the browser.

A `canvas` turns shapes into SVG paths, and `views` finds the shapes of a network. `document` puts
paths on a page with axes. `pictures` uses all three to let a network show itself.
"""
