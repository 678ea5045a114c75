"""How networks, regions and pieces show themselves. `None` leaves the plain text."""


def of_network(net: object) -> str | None:
    return None


def of_regions(tiling: object) -> str | None:
    return None


def of_pieces(graph: object) -> str | None:
    return None
