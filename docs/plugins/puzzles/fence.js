// Fence: each row is a unit's line, and class 1 is where their sum is over the offset.

import {
  clip,
  corners,
  lineHandles,
  pointsVerdict,
  rings,
  stalk,
  valueAt,
  weights,
} from "./lines.js";
import { clamp, indexOfLargest, number, snap, terms } from "./network.js";
import { label, rescale, shape, unitColour } from "./panel.js";

const TRACK = { left: 104, right: 336, y: 368 }; // of the threshold's knob

const hasThreshold = ({ limits }) => limits.offset[1] > 0;
const units = (puzzle, { rows }) => rows.map((row) => weights(row, hasThreshold(puzzle)));

export function layers(puzzle, answer) {
  const lines = units(puzzle, answer);
  if (!lines.length) return [[[[0, 0]], [-answer.offset]]];
  const hidden = [lines.map(([a, b]) => [a, b]), lines.map((line) => line[2])];
  return [hidden, [[lines.map(() => 1)], [-answer.offset]]];
}

export const judge = (puzzle, answer) => pointsVerdict(puzzle, layers(puzzle, answer));

/**
 * Return class 0 within a box. A sum of ReLUs is the largest of the plain sums over all subsets of
 * its units, so it is under the threshold just where each of those is.
 */
export function classZero(box, lines, threshold) {
  let sums = [[0, 0, -threshold]];
  for (const line of lines) {
    sums = [...sums, ...sums.map((total) => total.map((value, k) => value + line[k]))];
  }
  const cut = (polygon, total) => clip(polygon, (point) => valueAt(total, point)).kept;
  return sums.reduce(cut, corners(box));
}

export function view(puzzle, [panel]) {
  const { box, limits, solution } = puzzle;
  const reach = Math.min(...box.map(([low, high]) => (high - low) / 2));
  const centre = box.map(([low, high]) => (low + high) / 2);
  const outward = ([x, y], degrees, distance) => [
    x + distance * Math.cos((degrees * Math.PI) / 180),
    y + distance * Math.sin((degrees * Math.PI) / 180),
    degrees,
  ];

  return {
    help: [
      "Drag ● to move a line, and ◆ to turn it. A unit is on at its ◆ side.",
      " Keep the round points in the blue, and the square ones out. Ringed points are wrong.",
      hasThreshold(puzzle) ? " Slide ■ to set the threshold." : "",
    ].join(""),
    playground: {
      points: puzzle.points,
      targets: puzzle.labels,
      box,
      labels: ["class 0", "class 1"],
    },

    handles({ rows, offset }) {
      const threshold = {
        name: "Threshold",
        style: "square",
        at: [rescale(offset, 0, limits.offset[1], TRACK.left, TRACK.right), TRACK.y],
        sideways: true,
        fields: [["threshold"]],
        dragged: ([x]) => rescale(x, TRACK.left, TRACK.right, 0, limits.offset[1]),
      };
      const lines = rows.flatMap((row, k) => lineHandles(panel, row, k, `Unit ${k + 1}`));
      return hasThreshold(puzzle) ? [...lines, threshold] : lines;
    },

    /** Return a new unit that faces outward, as far round as can be from the others. */
    fresh({ rows }) {
      const angles = Array.from({ length: 12 }, (_, k) => 30 * k);
      const apart = (a, b) => 180 - Math.abs(180 - Math.abs(a - b));
      const room = angles.map((angle) => Math.min(180, ...rows.map((row) => apart(angle, row[2]))));
      const row = outward(centre, angles[indexOfLargest(room)], 0.75 * reach);
      return row.map((value, k) => snap(value, limits.columns[k]));
    },

    /** Return the solution at a time from 0 to 1: each line slides in, and then the threshold. */
    partway(time) {
      const done = time * (solution.rows.length + Number(solution.offset !== 0));
      const grown = (k) => clamp(done - k, 0, 1);
      const rows = solution.rows.map((row, k) => outward(row, row[2], reach * (1 - grown(k))));
      return { rows: rows.slice(0, Math.ceil(done)), offset: solution.offset * grown(rows.length) };
    },

    formula(answer) {
      const inside = ([a, b, bias]) =>
        terms([
          [a, "x"],
          [b, "y"],
          [bias, ""],
        ]).join("");
      const parts = terms(units(puzzle, answer).map((line) => [1, `ReLU(${inside(line)})`]));
      return ["Class 1 where ", parts, `>\u00a0${number(answer.offset)}`];
    },

    draw(answer, verdict, chosenRow) {
      const lines = units(puzzle, answer);
      const inside = panel.path(classZero(box, lines, answer.offset));
      const sides = lines.map((line) => clip(corners(box), (point) => -valueAt(line, point)));
      panel.under.replaceChildren(
        panel.line(corners(box), "area", "var(--fill1)"),
        shape(inside, "area solid", "var(--fill0)"),
        ...sides.map(({ kept }, k) =>
          panel.line(kept, k === chosenRow ? "on chosen" : "on", unitColour(k)),
        ),
      );
      panel.over.replaceChildren(
        ...sides.map(({ edge }, k) =>
          panel.line(edge, k === chosenRow ? "unit chosen" : "unit", unitColour(k)),
        ),
        shape(inside && `${inside}Z`, "boundary"),
        ...answer.rows.map((row, k) => stalk(panel, row, unitColour(k))),
      );
      const track = [
        shape(`M${TRACK.left} ${TRACK.y}H${TRACK.right}`, "track"),
        label(panel.area[0], TRACK.y + 4, "Threshold", "start"),
      ];
      panel.unclipped.replaceChildren(
        ...rings(panel, puzzle.points, verdict),
        ...(hasThreshold(puzzle) ? track : []),
      );
    },
  };
}
