"""Where each class wins, and the boundary between the classes."""

import numpy as np

from relusite.arrays import Array
from relusite.geometry.cells import Polygons, next_in_run


class Classes:
    """Cells divided among classes. The highest score wins, and a tie goes to the lowest class.

    `scores` holds a line for each class in each cell, with the shape (rows, classes, cells).
    Most cells have one class that is well ahead, and stay whole. In each of the others, only the
    few classes that come close are *candidates*, and only they are compared with each other.
    """

    def __init__(self, cells: Polygons, scores: Array) -> None:
        self.cells = cells
        self.leader, close = _close_to_leading(cells, scores)
        self.whole = close.sum(axis=0) == 1
        cell, self.candidate = (close & ~self.whole).T.nonzero()
        self.scores = scores[:, self.candidate, cell]
        # The candidates of one cell are a run, in order of class.
        self.first, self.stop = cell.searchsorted(cell), cell.searchsorted(cell, "right")
        self.parts, self.winner = self._contest(cells.take(cell))

    def polygons(self) -> tuple[Polygons, Array]:
        """Return convex polygons that tile the cells, and the class of each."""
        whole = self.whole.nonzero()[0]
        classes = np.concatenate([self.leader[whole], self.candidate[self.winner]])
        return Polygons.join([self.cells.take(whole), self.parts]), classes

    def edges(self) -> Array:
        """Return the edges on which a winner ties with a lower class, with shape (m, 2, 2)."""
        corners, after = self.parts.corners, self.parts.following()
        tied = np.zeros(len(after), bool)
        part, rival = np.arange(len(self.parts)), self.first[self.winner]
        while (lower := rival < self.winner[part]).any():
            part, rival = part[lower], rival[lower]
            lines = self._lead(self.winner[part], rival)
            corner, counts, starts, side = self.parts.corner_sides(part, lines)
            tied[corner[(side == 0) & (side[next_in_run(counts, starts)] == 0)]] = True
            rival += 1
        return _without_repeats(corners[:, tied], corners[:2, after[tied]])

    def _contest(self, parts: Polygons) -> tuple[Polygons, Array]:
        """Give each candidate its whole cell, then trim that against each of its rivals in turn.

        Return the parts that are left, and the candidate that has won each.
        """
        candidate, rival = np.arange(len(parts)), self.first
        won: list[Polygons] = []
        winners: list[Array] = []
        while True:
            rival = np.where(rival == candidate, rival + 1, rival)  # none is its own rival
            done = rival == self.stop[candidate]
            if done.all():
                return Polygons.join([*won, parts]), np.concatenate([*winners, candidate])
            if done.any():
                won.append(parts.take(done.nonzero()[0]))
                winners.append(candidate[done])
                parts = parts.take((~done).nonzero()[0])
                candidate, rival = candidate[~done], rival[~done]
            lines = self._lead(candidate, rival)
            parts, kept = parts.positive_part(lines, keep_flat=candidate < rival)
            candidate, rival = candidate[kept], rival[kept] + 1

    def _lead(self, candidate: Array, rival: Array) -> Array:
        return lead(self.scores.take(candidate, axis=1), self.scores.take(rival, axis=1))


def lead(lines: Array, others: Array) -> Array:
    """Return `lines - others`. Their slack adds up."""
    return np.concatenate([lines[:3] - others[:3], lines[3:] + others[3:]])


def _close_to_leading(cells: Polygons, scores: Array) -> tuple[Array, Array]:
    """Return the class that leads in the middle of each cell's bounding box.

    Also say, for each class and cell, whether it may catch up with that class inside the box.
    """
    low, high = cells.bounds()
    (x, y), (across, up) = (low + high) / 2, (high - low) / 2
    a, b, slack = scores[0], scores[1], scores[3] + scores[4]
    middle = a * x + b * y + scores[2]
    leader = middle.argmax(axis=0)
    top = leader * len(cells) + np.arange(len(cells))
    reach = np.abs(a - a.take(top)) * across + np.abs(b - b.take(top)) * up
    return leader, middle + reach + 4 * (slack + slack.take(top)) >= middle.take(top)


def _without_repeats(start: Array, end: Array) -> Array:
    """Pair up the ends of edges, leaving out any second copy. `start` has all five rows.

    The cells on both sides report an edge where the output only touches the level, as |x| does
    at 0. One split made both copies, so they have the very same equation. The two edges of a
    strip do not, however thin it is.
    """
    equation, along = start[2:], start[2:4][::-1] * [[1], [-1]]
    middle = ((start[:2] + end) * along).sum(axis=0) / 2
    length = np.hypot(*(end - start[:2]))
    order = np.lexsort((middle, *equation))
    this, last = order[1:], order[:-1]
    same_line = (equation[:, this] == equation[:, last]).all(axis=0)
    keep = length > 0
    keep[this[same_line & (middle[this] - middle[last] < length[this] / 4)]] = False
    return np.array([start[:2], end]).transpose(2, 0, 1)[keep]
