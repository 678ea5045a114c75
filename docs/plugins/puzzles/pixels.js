// What Stencil and Nudge share: 8 rows of −1, 0 or 1, painted with a brush.

import { drag, pointIn } from "../figures/touch.js";
import { button, make } from "../theme/dom.js";
import { clamp, isAllowed } from "./network.js";

const MOVES = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
const SIGNS = { 1: "+", 0: "", "-1": "−" };

export const ink = (picture) => [...picture].map((digit) => Number.parseInt(digit, 17) / 16);
export const painted = ({ rows }) => rows.flat().filter(Boolean).length;
export const pythonRows = (rows) =>
  `np.array([\n${rows.map((row) => `    [${row.join(", ")}],\n`).join("")}])`;

/** Draw 64 values as squares. `colour` gives the fill for a value, whose size is the opacity. */
export function squares(values, left, top, side, colour = () => "var(--ink)") {
  const cells = values.map((value, k) =>
    make("rect", {
      x: k % 8,
      y: k >> 3,
      width: 1,
      height: 1,
      fill: colour(value),
      opacity: Math.abs(value),
    }),
  );
  const transform = `translate(${left} ${top}) scale(${side})`;
  return make("g", { transform, "shape-rendering": "crispEdges" }, ...cells);
}

/** Return the solution at a time from 0 to 1, painted a pixel at a time. */
export function partway(solution, time) {
  let left = Math.floor(time * painted(solution));
  const rows = solution.rows.map((row) => row.map((sign) => (sign && left-- > 0 ? sign : 0)));
  return { rows, offset: solution.offset * time };
}

/** Cover the panel's pixels with buttons. `names` says what the brushes for 1 and −1 do. */
export function paintable(puzzle, panel, board, names) {
  let [brush, stroke, last] = [1, 0, null];

  /** Paint a pixel. Painting what is already there rubs it out. */
  function withPixel(answer, [row, column], sign) {
    const next = { ...answer, rows: answer.rows.with(row, answer.rows[row].with(column, sign)) };
    return isAllowed(puzzle, next) ? next : answer;
  }
  const signFor = ([row, column]) => (board.answer.rows[row][column] === brush ? 0 : brush);

  function onKey(event, [row, column]) {
    const move = MOVES[event.key];
    if (!move) return;
    event.preventDefault();
    cells[8 * clamp(row + move[0], 0, 7) + clamp(column + move[1], 0, 7)].focus();
  }

  const cells = Array.from({ length: 64 }, (_, k) => {
    const pixel = [k >> 3, k % 8];
    const pressed = (event) =>
      event.detail === 0 && board.commit(withPixel(board.answer, pixel, signFor(pixel)));
    return button("", pressed, {
      tabindex: k === 27 ? 0 : -1,
      keydown: (event) => onKey(event, pixel),
      focus() {
        for (const [i, cell] of cells.entries()) cell.tabIndex = i === k ? 0 : -1;
      },
    });
  });
  const [left, top, right, bottom] = panel.area;
  const { width, height } = panel.svg.viewBox.baseVal;
  const inset = [top / height, 1 - right / width, 1 - bottom / height, left / width];
  const style = `inset: ${inset.map((share) => `${100 * share}%`).join(" ")}`;
  const grid = make(
    "div",
    { class: "pixels", role: "group", "aria-label": "Pixels", style },
    ...cells,
  );
  panel.svg.after(grid);

  const pointOf = (event) => panel.point(pointIn(panel.svg, event));
  const pixelAt = (point) => point.map((value) => clamp(Math.floor(value), 0, 7)).reverse();
  drag(grid, {
    start(event) {
      if (event.type === "click" && event.detail === 0) return false; // a key pressed the button
      last = pointOf(event);
      stroke = signFor(pixelAt(last));
      board.preview(withPixel(board.answer, pixelAt(last), stroke));
    },
    move(event) {
      const point = pointOf(event);
      let answer = board.shown;
      for (let part = 1; part <= 16; part++) {
        const between = last.map((value, k) => value + ((point[k] - value) * part) / 16);
        answer = withPixel(answer, pixelAt(between), stroke);
      }
      last = point;
      board.preview(answer);
    },
    end: (event) => board.commit(event.type === "pointercancel" ? board.answer : board.shown),
  });

  const brushes = [1, -1].map((sign, k) =>
    button(`${SIGNS[sign]} ${names[k]}`, () => {
      brush = sign;
      board.draw();
    }),
  );
  return {
    brushes,
    draw({ rows }, describe = () => "") {
      grid.inert = board.watching;
      for (const [k, sign] of rows.flat().entries()) {
        cells[k].textContent = SIGNS[sign];
        cells[k].dataset.sign = sign;
        cells[k].ariaLabel =
          `Row ${(k >> 3) + 1}, column ${(k % 8) + 1}${describe(k)} ${SIGNS[sign]}`.trim();
      }
      brushes[0].ariaPressed = brush === 1;
      brushes[1].ariaPressed = brush === -1;
    },
  };
}
