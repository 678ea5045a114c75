"""Where a network is affine, found exactly. docs/reference/geometry.md describes the method.

Start with `steps`, which is the algorithm. For the same idea in a few lines, with fractions and
one polygon at a time, see `tiling` in tests/geometry/rational.py.

    plane, line, circle    the public calls
    steps, cutting         the four steps for one layer; the third has its own file
    sweep                  takes batches of cells through all the layers
    cells                  many polygons or intervals in one array
    rounding               when a sum counts as zero
    classes, search        questions about a finished tiling

These words have one meaning throughout.

    unit      a neuron
    cell      a convex polygon, or an interval
    part      what is left of a cell after a cut; that cell is its `parent`
    map       an affine function: one slope for each coordinate, then the constant
    terms     how large the numbers were that were added up to make a map
    slack     how much rounding a map may hold: one number for its slopes, one for its constant
    line      a map followed by its slack; the cell that it is meant for is its `owner`
    scale     the length, in the user's coordinates, of one step in a cell's coordinates
"""
