// Nudge: the rows say where ink is added to a picture, or taken from it, to fool a fixed network.

import { make } from "../theme/dom.js";
import { ROUNDING, clamp, evaluate, indexOfLargest, number } from "./network.js";
import { label, rescale } from "./panel.js";
import { ink, paintable, painted, partway, pythonRows, squares } from "./pixels.js";

function nudged({ picture, size }, { rows }) {
  const signs = rows.flat();
  return ink(picture).map((value, k) => clamp(value + size * signs[k], 0, 1));
}

export function judge(puzzle, answer) {
  const scores = evaluate(puzzle.layers, nudged(puzzle, answer));
  const rival = indexOfLargest(scores.with(puzzle.label, -Infinity));
  const lead = scores[puzzle.label] - scores[rival];
  const solved = lead < -ROUNDING;
  const reading = solved
    ? `Misread as ${rival}`
    : `Still reads ${puzzle.label}, ahead of ${rival} by ${number(lead, lead < 0.01 ? 6 : 2)}`;
  const spent = painted(answer) === puzzle.budget && !solved ? ". No pixels left" : "";
  return { solved, error: Number(!solved), text: reading + spent, scores, rival };
}

export function view(puzzle, [panel], board) {
  const grid = paintable(puzzle, panel, board, ["Add ink", "Erase"]);
  const original = ink(puzzle.picture);
  const first = judge(puzzle, puzzle.start).scores;
  const [lowest, highest] = [Math.min(...first) - 1, Math.max(...first) + 1];
  panel.svg.querySelector(".still").remove();

  /** Mark each pixel that can change in the way that the region's weights favour. */
  function guide() {
    return puzzle.pull.map((pull, k) => {
      const room = Math.min(pull > 0 ? 1 - original[k] : original[k], puzzle.size);
      const r = 10 * Math.sqrt((Math.abs(pull) * room) / puzzle.size);
      const [cx, cy] = panel.place([(k % 8) + 0.5, (k >> 3) + 0.5]);
      return make("circle", {
        cx,
        cy,
        r,
        fill: `var(--class${Number(pull > 0)})`,
        stroke: "var(--paper)",
      });
    });
  }

  return {
    help:
      `Tap a pixel to change its ink by ${number(16 * puzzle.size)} of 16, and again to put it back. ` +
      "The bars are the network's scores.",
    hint:
      `The dots show which pixels help a ${puzzle.rival} most. ` +
      "Add ink at the orange ones, and erase it at the blue.",
    tools: grid.brushes,
    noun: "pixel",
    partway: (time) => partway(puzzle.solution, time),
    handles: () => [],
    formula: () => [],
    python(answer) {
      const sixteenths = nudged(puzzle, answer).map((value) => 16 * value);
      const rows = answer.rows.map((_, row) => sixteenths.slice(8 * row, 8 * row + 8));
      return `import numpy as np\n\npicture = ${pythonRows(rows)}.ravel() / 16\n`;
    },

    draw(answer, { scores, rival }) {
      const picture = nudged(puzzle, answer);
      const bars = scores.flatMap((score, k) => {
        const y = 4 + (272 * k) / scores.length;
        const width = clamp(rescale(score, lowest, highest, 0, 60), 1, 62);
        const colour = { [rival]: "wrong", [puzzle.label]: "ink" }[k] ?? "faint";
        return [
          label(288, y + 14, k),
          make("rect", { x: 297, y: y + 2, width, height: 16, rx: 2, fill: `var(--${colour})` }),
        ];
      });
      panel.under.replaceChildren(squares(picture, 2, 2, 34));
      panel.over.replaceChildren(...(board.hinted ? guide() : []));
      panel.unclipped.replaceChildren(
        ...bars,
        label(72, 308, "Before", "end"),
        squares(original, 78, 284, 5),
        label(182, 308, "Now", "end"),
        squares(picture, 188, 284, 5),
      );
      grid.draw(answer, (k) => `, ink ${number(16 * picture[k])}`);
    },
  };
}
