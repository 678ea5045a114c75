"""A classifier as shapes for a moving figure."""

import numpy as np
from numpy.typing import ArrayLike

from docs.plugins.figures import space
from relusite.drawing.outlines import outline
from relusite.geometry.plane import regions
from relusite.network import Network


def classes(net: Network, box: ArrayLike) -> list[space.Shape]:
    """Return each class's fill, edged by the boundary, for a panel that shows just the box.

    They reach a little past the box, so that the panel hides the edges along its sides.

    >>> from relusite.constructions import diamond
    >>> [len(shape["loops"]) for shape in classes(diamond(), ((-2, 2), (-2, 2)))]
    [1, 2]
    """
    limits = np.asarray(box, dtype=float)
    wider = limits + np.ptp(limits, axis=1)[:, None] * [-0.02, 0.02]
    (x0, x1), (y0, y1) = wider
    _, *others = regions(net, wider).class_polygons()
    return [
        space.faces([[(x0, y0), (x1, y0), (x1, y1), (x0, y1)]], "fill0", jump=True),
        *(
            space.faces(outline(part), f"fill{k}", edge="ink", width=2, jump=True)
            for k, part in enumerate(others, 1)
        ),
    ]
