// The pad: takes strokes from a finger, a mouse or the keys, and shows what the network reads.

import { drag, pointIn } from "../figures/touch.js";
import { clamp, evaluate, indexOfLargest, sum } from "../puzzles/network.js";
import { make } from "../theme/dom.js";
import { picture } from "./picture.js";

const KEY_STEP = 12; // points on the pad for each press
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const touchScreen = matchMedia("(pointer: coarse)");

/** Return the sums of each hidden layer, and then the ten chances. */
function read(layers, pixels) {
  const sums = layers.map((_, depth) => evaluate(layers.slice(0, depth + 1), pixels));
  const scores = sums.pop();
  return [...sums, softmax(scores)];
}

function softmax(scores) {
  const powers = scores.map((score) => Math.exp(score - Math.max(...scores)));
  return powers.map((power) => power / sum(powers));
}

/** Show the network's reading of these strokes. With none, it is shown at rest. */
function showReading(figure, { layers, bar }, strokes) {
  const set = (part, attribute, values) => {
    figure.querySelectorAll(`[data-${part}]`).forEach((element, k) => {
      element.setAttribute(attribute, (values[k] ?? 0).toFixed(2));
    });
  };
  const pixels = strokes.length ? picture(strokes) : [];
  const hidden = strokes.length ? read(layers, pixels) : [];
  const chances = hidden.pop() ?? [];
  const lights = hidden.flatMap((values) =>
    values.map((value) => (value > 0 ? 0.25 + (0.75 * value) / Math.max(...values) : 0)),
  );
  const lengths = chances.map((chance) => bar * chance);
  set("pixel", "fill-opacity", pixels);
  set("cell", "fill-opacity", lights);
  set("chance", "width", lengths);

  const digit = indexOfLargest(chances);
  figure.querySelector("[data-answer]").textContent = strokes.length ? digit : "";
  figure.querySelector("output").textContent = strokes.length
    ? `It reads ${digit}, with a chance of ${Math.round(100 * chances[digit])}%. ` +
      `${lights.filter((light) => light > 0).length} of its ${lights.length} units are on.`
    : "The pad is empty.";
}

function start(controls) {
  const figure = controls.closest("figure");
  const data = JSON.parse(controls.querySelector("script").textContent);
  const [ink, hint] = ["ink", "hint"].map((part) => figure.querySelector(`[data-${part}]`));
  const [clear, undo, pen] = ["clear", "undo", "pen"].map((name) => controls.querySelector(`[name=${name}]`));
  const readout = controls.querySelector("output");
  const paper = ink.ownerSVGElement;
  const { width, height } = paper.viewBox.baseVal;
  const nib = make("circle", { r: 7, fill: "none", stroke: "var(--wrong)", "stroke-width": 2 });
  paper.append(nib);

  const earlier = []; // what Undo brings back
  let strokes = data.samples[data.first];
  let nibAt = [width / 2, 3 * KEY_STEP];
  let penDown = false;
  // A finger draws only once it has tapped the pad. Until then a swipe scrolls the page.
  let awake = false;

  function show() {
    const byKeys = document.activeElement === pen;
    // A stroke's first point is given twice, so that a dot shows.
    ink.setAttribute("d", strokes.map((stroke) => `M${stroke[0]} ${stroke.join(" ")}`).join(""));
    nib.setAttribute("transform", `translate(${nibAt})`);
    nib.setAttribute("visibility", byKeys ? "visible" : "hidden");
    paper.classList.toggle("awake", awake);
    if (byKeys) hint.textContent = `Arrow keys move. Space ${penDown ? "lifts" : "lowers"} the pen.`;
    else if (touchScreen.matches && !awake) hint.textContent = "Tap here, then draw a digit";
    else hint.textContent = "Draw a digit here";
    pen.ariaPressed = penDown && byKeys;
    readout.ariaBusy = penDown; // a screen reader waits for the end of the stroke
    undo.disabled = !earlier.length;
    showReading(figure, data, strokes);
  }
  function replace(drawing) {
    earlier.push(strokes);
    strokes = drawing;
    show();
  }
  const ownStrokes = () => (data.samples.includes(strokes) ? [] : strokes);
  const onPaper = ([x, y]) => [clamp(x, 0, width), clamp(y, 0, height)];
  function lower(point) {
    penDown = true;
    replace([...ownStrokes(), [onPaper(point)]]);
  }
  function moveTo(point) {
    if (penDown) strokes.at(-1).push(onPaper(point));
    show();
  }
  function lift() {
    penDown = false;
    show();
  }
  function choose(drawing) {
    penDown = false;
    replace(drawing);
  }

  drag(paper, {
    holds: () => awake,
    start(event) {
      const isWakingTap = event.type === "click" && !awake;
      awake = true;
      pen.blur();
      if (isWakingTap) choose(ownStrokes());
      else lower(pointIn(paper, event));
      return !isWakingTap;
    },
    move: (event) => moveTo(pointIn(paper, event)),
    end: lift,
  });
  new IntersectionObserver((entries) => {
    awake &&= entries.at(-1).isIntersecting;
    show();
  }).observe(paper);

  clear.addEventListener("click", () => {
    awake = true;
    choose([]);
  });
  undo.addEventListener("click", () => {
    strokes = earlier.pop();
    if (!earlier.length) clear.focus(); // Undo is about to be disabled
    lift();
  });
  for (const sample of controls.querySelectorAll(".samples button")) {
    sample.addEventListener("click", () => choose(data.samples[sample.value]));
  }

  const held = new Set(); // two arrows at once draw a slant
  pen.addEventListener("focus", show);
  pen.addEventListener("click", (event) => {
    pen.focus();
    if (penDown) lift();
    else if (event.detail === 0) lower(nibAt); // by a key; a mouse's click only takes up the pen
  });
  pen.addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS) || event.altKey || event.metaKey) return;
    event.preventDefault();
    held.add(event.key);
    for (const key of held) nibAt = onPaper(nibAt.map((at, axis) => at + KEY_STEP * ARROWS[key][axis]));
    moveTo(nibAt);
  });
  pen.addEventListener("keyup", (event) => held.delete(event.key));
  pen.addEventListener("blur", () => {
    held.clear();
    lift();
  });
  show();
}

for (const controls of document.querySelectorAll(".pad")) start(controls);
