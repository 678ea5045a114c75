// Looks a point up among cells that Python has found.

/** Return how far a point is inside a convex polygon [x, y, x, y, ...], or an interval [a, b]. */
function depth(corners, [x, y]) {
  if (corners.length === 2) return Math.min(x - corners[0], corners[1] - x);
  let [least, most] = [Infinity, -Infinity];
  for (let k = 0; k < corners.length; k += 2) {
    const [ax, ay, bx, by] = [0, 1, 2, 3].map((i) => corners[(k + i) % corners.length]);
    const side = ((bx - ax) * (y - ay) - (by - ay) * (x - ax)) / Math.hypot(bx - ax, by - ay);
    if (!Number.isNaN(side)) [least, most] = [Math.min(least, side), Math.max(most, side)];
  }
  const hasArea = Number.isFinite(least) && (least || most);
  return hasArea ? Math.max(least, -most) : -Infinity; // the corners may run either way round
}

/** Return the index of the cell that holds the point. On an edge, that is the earlier cell. */
export function locate(cells, point) {
  const depths = cells.map((corners) => Math.min(depth(corners, point), 0));
  const deepest = depths.reduce((a, b) => Math.max(a, b));
  return depths.findIndex((each) => each >= deepest - 1e-9);
}
