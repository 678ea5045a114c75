// What Fence and Cut share. A row is [x, y, degrees]: a point on a line, and the way that it faces.

import { classVerdict, dot, evaluate, rounded } from "./network.js";
import { shape } from "./panel.js";

const ARROW = 46; // how far the turning knob is from its line, in the panel's own units

const direction = (degrees) => [
  Math.cos((degrees * Math.PI) / 180),
  Math.sin((degrees * Math.PI) / 180),
];

/** Return a line's [weight of x, weight of y, bias], as judging.line does. */
export function weights([x, y, degrees], sameLength) {
  const normal = direction(degrees);
  const scale = sameLength ? 1 : Math.max(...normal.map(Math.abs));
  const [a, b] = normal.map((value) => rounded(value / scale, 2));
  return [a, b, rounded(-dot([a, b], [x, y]))];
}

export const valueAt = ([a, b, bias], [x, y]) => a * x + b * y + bias;

/** Return the part of a convex polygon where `value` is at most 0, and the ends of the new edge. */
export function clip(polygon, value) {
  const [kept, edge] = [[], []];
  for (const [k, corner] of polygon.entries()) {
    const next = polygon[(k + 1) % polygon.length];
    const [here, there] = [value(corner), value(next)];
    if (here <= 0) kept.push(corner);
    if (here <= 0 === there <= 0) continue;
    const crossing = corner.map((start, i) => start + ((next[i] - start) * here) / (here - there));
    kept.push(crossing);
    edge.push(crossing);
  }
  return { kept, edge };
}

export function corners([[left, right], [bottom, top]]) {
  return [
    [left, bottom],
    [right, bottom],
    [right, top],
    [left, top],
  ];
}

/** Return the places of a line's two knobs. */
function knobPlaces(panel, [x, y, degrees]) {
  const at = panel.place([x, y]);
  const [across, up] = direction(degrees);
  return [at, [at[0] + ARROW * across, at[1] - ARROW * up]];
}

export function lineHandles(panel, [x, y, degrees], row, name, axes = ["x", "y"]) {
  const [at, tip] = knobPlaces(panel, [x, y, degrees]);
  const { width, height } = panel.svg.viewBox.baseVal;
  const inView = tip.map((value, k) => Math.min(Math.max(value, 6), [width, height][k] - 6));
  function turned([across, down]) {
    const angle = (Math.atan2(at[1] - down, across - at[0]) * 180) / Math.PI;
    return [x, y, (angle + 360) % 360];
  }
  return [
    {
      name: `${name} place`,
      row,
      style: "round",
      at,
      fields: axes.map((axis, k) => [axis, k]),
      dragged: (place) => [...panel.point(place), degrees],
    },
    {
      name: `${name} direction`,
      row,
      style: "diamond",
      at: inView,
      fields: [["angle", 2]],
      dragged: turned,
      flipped: [x, y, (degrees + 180) % 360],
    },
  ];
}

/** Draw the stalk from a line to its turning knob. */
export function stalk(panel, row, colour) {
  return shape(`M${knobPlaces(panel, row).join(" ")}`, "unit", colour);
}

export function pointsVerdict(puzzle, layers) {
  const scores = puzzle.points.map((point) => evaluate(layers, point)[0]);
  return classVerdict(puzzle, scores, "points");
}

/** Ring the points that are in the wrong class, and the worst of them boldly. */
export function rings(panel, points, { wrong, worst }) {
  return wrong.map((k) =>
    panel.ring(points[k], k === worst ? "worst" : "wrong", k === worst ? 10 : 7),
  );
}
