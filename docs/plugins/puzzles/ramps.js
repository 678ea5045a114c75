// Ramps and Fit: a row is [kink, side, slope], and the offset lifts the sum.

import { make } from "../theme/dom.js";
import { ROUNDING, clamp, indexOfLargest, number, snap, sum, terms } from "./network.js";
import { label, rescale, shape, unitColour } from "./panel.js";

// These lengths are in the panel's own units.
const ARMS = [68, 38, 104, 140]; // how far from its kink an arm's knob may be, best first
const CLEAR = 24; // knobs this far apart are easy to tell apart

const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const ramp = ([kink, side, slope], x) => slope * Math.max(side * (x - kink), 0);
const height = ({ rows, offset }, x) => offset + sum(rows.map((row) => ramp(row, x)));

/** Return the height at x of the chain through some corners. */
function chainHeight(corners, x) {
  const next = Math.max(
    corners.findIndex(([place]) => place >= x),
    1,
  );
  const [[x0, y0], [x1, y1]] = corners.slice(next - 1);
  return rescale(x, x0, x1, y0, y1);
}

/** Return a verdict, with `gaps`: a list of [x, the target, the sum]. */
export function judge(puzzle, answer, tested = true) {
  const compared = (points) => points.map(([x, y]) => [x, y, height(answer, x)]);
  if (puzzle.kind === "fit")
    return judgeFit(puzzle, compared(puzzle.points), compared(puzzle.held), tested);
  // Between corners both are straight, so the largest gap is at a corner of one or the other.
  const kinks = answer.rows.map(([kink]) => [kink, chainHeight(puzzle.target, kink)]);
  const gaps = compared([...puzzle.target, ...kinks].sort((a, b) => a[0] - b[0]));
  const worst = widest(gaps);
  const error = Math.abs(worst[2] - worst[1]);
  const solved = error <= puzzle.goal + ROUNDING;
  let text = `Largest gap ${beside(error, puzzle.goal, solved)}`;
  if (puzzle.goal) text += `. Goal: ${puzzle.goal}`;
  else text = solved ? "No gap anywhere" : `${text}, at x = ${number(worst[0])}`;
  return { solved, error, text, gaps, worst };
}

function judgeFit({ goal }, seen, held, tested) {
  const loss = (gaps) => sum(gaps.map(([, y, output]) => (output - y) ** 2)) / gaps.length;
  if (held.length && !tested) {
    return {
      solved: false,
      text: `Loss ${number(loss(seen))}. On new points: ? Goal: ${goal}`,
      gaps: seen,
      worst: widest(seen),
    };
  }
  const gaps = held.length ? held : seen;
  const error = loss(gaps);
  const solved = error <= goal + ROUNDING;
  const before = held.length ? `Loss ${number(loss(seen))}. On new points:` : "Loss";
  const text = `${before} ${beside(error, goal, solved)}. Goal: ${goal}`;
  return { solved, error, text, gaps, worst: widest(gaps), held };
}

const widest = (gaps) => gaps[indexOfLargest(gaps.map(([, y, output]) => Math.abs(output - y)))];

/** Write an error with enough decimals that a near miss does not look like the goal. */
function beside(error, goal, solved) {
  return number(error, !solved && error - goal < 1e-4 ? 9 : 4);
}

export function layers(_, { rows, offset }) {
  if (!rows.length) return [[[[0]], [offset]]];
  const hidden = [rows.map(([, side]) => [side]), rows.map(([kink, side]) => -side * kink)];
  return [hidden, [[rows.map((row) => row[2])], [offset]]];
}

export function view(puzzle, [panel]) {
  const { limits, solution } = puzzle;
  const [left, right] = puzzle.box[0];
  const hasLift = limits.offset[0] < limits.offset[1];
  const points = puzzle.points ?? puzzle.target;
  const lens = puzzle.kind === "ramps" && puzzle.goal ? gapLens(panel, puzzle.goal) : null;

  const reaches = new Map(); // how far from its kink the reader last held each arm

  /** Return a place on an arm for its knob: in the picture, and if possible clear of `others`. */
  function armPlace([kink, side, slope], row, others) {
    const at = panel.place([kink, 0]);
    const towards = panel.place([kink + side, slope]).map((value, k) => value - at[k]);
    const room = towards.map((way, k) =>
      way > 0 ? panel.area[k + 2] - at[k] : at[k] - panel.area[k],
    );
    const fits = room.map((space, k) => Math.max(space, CLEAR) / Math.abs(towards[k]));
    const places = [reaches.get(row) ?? ARMS[0], ...ARMS].map((length) => {
      const share = Math.min(length / Math.hypot(...towards), ...fits);
      return at.map((value, k) => value + share * towards[k]);
    });
    return (
      places.find((place) => others.every((other) => distance(place, other) >= CLEAR)) ?? places[0]
    );
  }

  function unitHandles([kink, side, slope], row, tip) {
    const at = panel.place([kink, 0]);
    const least = (right - left) / 40; // nearer to its kink than this, an arm keeps its side

    function swung(place) {
      reaches.set(row, Math.max(distance(place, at), ARMS[1]));
      const [x, y] = panel.point(place);
      const newSide = side * (x - kink) < -least ? -side : side;
      return [kink, newSide, y / Math.max(newSide * (x - kink), least)];
    }
    const shared = {
      row,
      flipped: [kink, -side, slope],
      note: `, facing ${side > 0 ? "right" : "left"}`,
    };
    return [
      {
        ...shared,
        name: `Unit ${row + 1} kink`,
        style: "round",
        at,
        sideways: true,
        fields: [["kink", 0]],
        dragged: (place) => [panel.point(place)[0], side, slope],
      },
      {
        ...shared,
        name: `Unit ${row + 1} arm`,
        style: "diamond",
        at: tip,
        fields: [["weight", 2]],
        dragged: swung,
      },
    ];
  }

  return {
    help: [
      "Slide ● to move a kink. Swing ◆ up, down or across to set its arm.",
      hasLift ? " Drag ■ to lift the sum." : "",
      puzzle.smooth
        ? ` The gap is measured at ${points.length} evenly spaced points, and at each kink.`
        : "",
      puzzle.kind === "fit" ? " The loss is the mean of the squared gaps." : "",
    ].join(""),
    test: puzzle.held?.length ? "Test it" : null,
    playground: {
      points: points.map(([x]) => [x]),
      targets: points.map(([, y]) => y),
      box: puzzle.box,
      labels: [],
      ...(puzzle.kind === "ramps" && evenlySpaced(puzzle)),
    },

    handles({ rows, offset }) {
      const lift = {
        name: "Lift",
        style: "square",
        at: [13, panel.place([0, offset])[1]],
        fields: [["lift"]],
        dragged: (place) => panel.point(place)[1],
      };
      const taken = rows.map(([kink]) => panel.place([kink, 0]));
      const units = rows.flatMap((unit, row) => {
        taken.push(armPlace(unit, row, taken));
        return unitHandles(unit, row, taken.at(-1));
      });
      return hasLift ? [...units, lift] : units;
    },

    /** Return a new unit, with its kink as far as can be from the others and from the edges. */
    fresh({ rows }) {
      const taken = [left, right, ...rows.map(([kink]) => kink)].sort((a, b) => a - b);
      const k = indexOfLargest(taken.slice(1).map((end, i) => end - taken[i]));
      return [snap((taken[k] + taken[k + 1]) / 2, limits.columns[0]), 1, puzzle.gentle];
    },

    /** Return the solution at a time from 0 to 1: each arm swings out in turn, and then the lift. */
    partway(time) {
      const done = time * (solution.rows.length + Number(solution.offset !== 0));
      const grown = (k) => clamp(done - k, 0, 1);
      const rows = solution.rows.map(([kink, side, slope], k) => [kink, side, slope * grown(k)]);
      return { rows: rows.slice(0, Math.ceil(done)), offset: solution.offset * grown(rows.length) };
    },

    formula({ rows, offset }) {
      const inside = (kink, side) =>
        terms([
          [side, "x"],
          [-side * kink, ""],
        ]).join("");
      return [
        "y = ",
        terms([
          ...rows.map(([kink, side, slope]) => [slope, `ReLU(${inside(kink, side)})`]),
          [offset, ""],
        ]),
      ];
    },

    draw(answer, { gaps, worst, solved, held = [] }, chosenRow) {
      const corners = [left, ...answer.rows.map(([kink]) => kink), right].sort((a, b) => a - b);
      const total = corners.map((x) => [x, height(answer, x)]);
      const stick = ([x, y, output]) =>
        panel.path([
          [x, y],
          [x, output],
        ]);
      const arms = answer.rows.map((row, k) => {
        const ends = [row[0], row[1] > 0 ? right : left].map((x) => [x, ramp(row, x)]);
        return panel.line(ends, k === chosenRow ? "unit chosen" : "unit", unitColour(k));
      });
      panel.under.replaceChildren(
        puzzle.target
          ? panel.line([...total, ...puzzle.target.toReversed()], "gap")
          : shape(gaps.map(stick).join(""), "stick"),
        panel.line(total, "glow"),
      );
      panel.over.replaceChildren(
        ...held.map(([x, y]) => panel.ring([x, y], "held", 3)),
        ...arms,
        panel.line(total, "sum"),
        solved ? "" : shape(stick(worst), "worst"),
      );
      panel.unclipped.replaceChildren(
        hasLift ? shape(`M13 ${panel.area[1]}V${panel.area[3]}`, "track") : "",
        solved ? "" : panel.ring(worst, "worst", 7),
      );
      lens?.(gaps);
    },
  };
}

/** Return points of the target for the playground to train on. */
function evenlySpaced({ box: [[left, right]], target }) {
  const places = Array.from({ length: 49 }, (_, k) =>
    Math.min(rescale(k, 0, 48, left, right), right),
  );
  return { points: places.map((x) => [x]), targets: places.map((x) => chainHeight(target, x)) };
}

/** Add a strip below the graph that magnifies the gap. Return the function that redraws it. */
function gapLens(panel, goal) {
  const [left, , right] = panel.area;
  const curve = shape("", "unit chosen", "var(--wrong)");
  const band = make("rect", { x: left, y: 22, width: right - left, height: 24, class: "band" });
  const words = [label(left - 4, 26, `+${goal}`, "end"), label(left - 4, 50, `−${goal}`, "end")];
  const title = label(left, 10, "The gap, magnified. Keep it in the band.", "start");
  const attributes = { viewBox: "0 0 360 66", "font-size": 12, "aria-hidden": true };
  panel.svg.parentElement.after(
    make("div", {}, make("svg", attributes, band, curve, title, ...words)),
  );
  return (gaps) => {
    const place = ([x, y, output]) => [
      panel.place([x, 0])[0],
      34 - clamp((12 * (output - y)) / goal, -30, 20),
    ];
    curve.setAttribute("d", `M${gaps.map(place).join(" ")}`);
  };
}
