"""What a picture of a network holds, and SVG to draw it. NumPy is enough, so browsers can run it.

    views      a network's classes or graph as arrays of points, exact or sampled
    outlines   loops round many polygons, or round the positive values of a grid
    framing    the range to show, and the round numbers along its axes
    svg        arrays of points as SVG paths, on a page with axes
    pictures   what a notebook shows for a network, its regions or its pieces
    palette    the colours

`relusite.plot` draws the same views with matplotlib.
"""
