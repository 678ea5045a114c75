// Cut: the one row is a straight line in the hidden space, which bends among the inputs.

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
import { dot, evaluate, terms } from "./network.js";
import { shape, unitColour } from "./panel.js";

export function layers(puzzle, { rows }) {
  const [a, b, bias] = weights(rows[0]);
  const [[first, second], biases] = puzzle.layers.at(-1);
  const output = [
    [first.map((value, k) => a * value + b * second[k])],
    [dot([a, b], biases) + bias],
  ];
  return puzzle.layers.with(-1, output);
}

export const judge = (puzzle, answer) => pointsVerdict(puzzle, layers(puzzle, answer));

export function view(puzzle, [hidden, inputs]) {
  const moved = puzzle.points.map((point) => evaluate(puzzle.layers, point));

  /** Paint both classes on some convex cells, and return the cut across them. */
  function paint(panel, cells, value) {
    const parts = cells.map((cell) => clip(cell, value));
    panel.under.replaceChildren(
      panel.line(corners(panel.box), "area", "var(--fill1)"),
      shape(parts.map(({ kept }) => panel.path(kept)).join(""), "area solid", "var(--fill0)"),
    );
    return shape(parts.map(({ edge }) => panel.path(edge)).join(""), "sum");
  }

  return {
    help:
      "In the first picture, drag ● to move the cut, and ◆ to turn it. " +
      "The square points belong on its ◆ side, and ringed points are wrong. " +
      "Watch it bend among the inputs.",
    playground: {
      points: puzzle.points,
      targets: puzzle.labels,
      box: puzzle.inputBox,
      labels: ["class 0", "class 1"],
    },
    handles: ({ rows }) => lineHandles(hidden, rows[0], 0, "Cut", puzzle.axes),

    partway(time) {
      const [from, to] = [puzzle.start.rows[0], puzzle.solution.rows[0]];
      return { rows: [from.map((value, k) => value + time * (to[k] - value))], offset: 0 };
    },

    formula({ rows }) {
      const [a, b, bias] = weights(rows[0]);
      const sum = terms([
        [a, puzzle.axes[0]],
        [b, puzzle.axes[1]],
        [bias, ""],
      ]);
      return ["Class 1 where ", [sum.join("")], ">\u00a00"];
    },

    draw({ rows }, verdict) {
      const line = weights(rows[0]);
      const straight = paint(hidden, [corners(hidden.box)], (point) => valueAt(line, point));
      hidden.over.replaceChildren(straight, stalk(hidden, rows[0], unitColour(0)));
      // A cell's corner is (x, y), and then its place in the hidden space.
      inputs.over.replaceChildren(
        paint(inputs, puzzle.cells, (corner) => valueAt(line, corner.slice(2))),
      );
      hidden.unclipped.replaceChildren(...rings(hidden, moved, verdict));
      inputs.unclipped.replaceChildren(...rings(inputs, puzzle.points, verdict));
    },
  };
}
