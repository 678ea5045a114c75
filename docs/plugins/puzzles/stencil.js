// Stencil: the rows are one unit's 64 weights, and the offset is its threshold.

import { clamp, classVerdict, dot, number } from "./network.js";
import { label, rescale, shape } from "./panel.js";
import { ink, paintable, partway, pythonRows, squares } from "./pixels.js";

const STRIP = { left: 30, right: 344, top: 300, bottom: 348 }; // where the scores are drawn

const unpacked = new WeakMap();
function pictures(puzzle) {
  if (!unpacked.has(puzzle)) unpacked.set(puzzle, puzzle.pictures.map(ink));
  return unpacked.get(puzzle);
}

function totals(puzzle, { rows }) {
  const weights = rows.flat();
  return pictures(puzzle).map((picture) => dot(picture, weights));
}

export function judge(puzzle, answer) {
  return classVerdict(
    puzzle,
    totals(puzzle, answer).map((total) => total - answer.offset),
    "pictures",
  );
}

export function view(puzzle, [panel], board) {
  const { names, labels } = puzzle;
  const grid = paintable(puzzle, panel, board, [`For ${names[1]}`, `For ${names[0]}`]);

  function range(answer) {
    const all = totals(puzzle, answer);
    return [Math.floor(Math.min(0, ...all) - 0.25), Math.ceil(Math.max(1, ...all) + 0.25)];
  }
  const across = (score, ends) =>
    clamp(rescale(score, ...ends, STRIP.left, STRIP.right), STRIP.left, STRIP.right);

  return {
    help:
      "Tap a pixel to paint it, and again to clear it. " +
      "Each dot below is a picture's score. Slide ■ to part the two rows of dots.",
    tools: grid.brushes,
    noun: "pixel",
    partway: (time) => partway(puzzle.solution, time),
    python: ({ rows, offset }) =>
      "import numpy as np\nfrom relusite import Network\n\n" +
      `stencil = ${pythonRows(rows)}\nnet = Network([([stencil.ravel()], [${-offset}])])\n`,
    formula: ({ offset }) => [
      `It reads ${names[1]} if (ink under +) − (ink under −) > ${number(offset)}`,
    ],

    handles(answer) {
      const ends = range(answer);
      return [
        {
          name: "Threshold",
          style: "square",
          at: [across(answer.offset, ends), STRIP.bottom + 10],
          sideways: true,
          fields: [["threshold"]],
          dragged: ([x]) => clamp(rescale(x, STRIP.left, STRIP.right, ...ends), ...ends),
        },
      ];
    },

    draw(answer, { scores, wrong, worst }) {
      const ends = range(answer);
      const spot = (k) =>
        `M${across(scores[k] + answer.offset, ends)} ${STRIP.top + 26 * labels[k] + ((k * 7) % 18)}h.01`;
      const dots = (indices, colour) => shape(indices.map(spot).join(""), "dots", colour);
      const ofClass = (which) => [...labels.keys()].filter((k) => labels[k] === which);
      const tint = (sign) => (sign > 0 ? "var(--fill1)" : "var(--fill0)");
      const mistake =
        worst === undefined
          ? []
          : [
              squares(pictures(puzzle)[worst], 288, 186, 8.5),
              label(322, 268, `Misread ${names[labels[worst]]}`),
            ];
      panel.under.replaceChildren(squares(answer.rows.flat(), 2, 2, 34, tint));
      panel.unclipped.replaceChildren(
        ...mistake,
        ...names.map((name, k) => label(2, STRIP.top + 13 + 26 * k, `${name}s`, "start")),
        ...ends.map((end) => label(across(end, ends), STRIP.top - 8, number(end))),
        shape(`M${STRIP.left} ${STRIP.bottom + 10}H${STRIP.right}`, "track"),
        dots(ofClass(0), "var(--class0)"),
        dots(ofClass(1), "var(--class1)"),
        dots(wrong, "var(--wrong)"),
        shape(`M${across(answer.offset, ends)} ${STRIP.top - 6}V${STRIP.bottom + 10}`, "sum"),
      );
      grid.draw(answer);
    },
  };
}
