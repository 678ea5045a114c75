// The home page's first figure. blocks.py draws it, and this moves it, in the picture's own units.
import { drag, pointIn } from "../figures/touch.js";

const NEAREST = 16; // that two dots may come, sideways
const MARGIN = 14; // between a dot and the edge
const KEY_STEP = 8;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const sum = document.querySelector("[data-sum]");
const figure = sum.closest("figure");
const picture = figure.querySelector(".panels > svg");
const ramps = figure.querySelectorAll("[data-ramp]");
const dots = [...figure.querySelectorAll("[data-dot]")];
const label = picture.querySelector("text");
const toggle = figure.querySelector(".hero-controls button");
const readout = figure.querySelector(".hero-controls output");
const [width, height] = ["width", "height"].map((side) => sum.parentNode[side].baseVal.value);

const corners = dots.map((dot) => {
  const { e: x, f: y } = dot.transform.baseVal.getItem(0).matrix;
  return { x, y };
});
let kinked = true;
let leak = 0; // the slope of the activation's left half: 0 for ReLU, and 1 for a straight line

/** Return a unit for each kink. Its weight is the change of slope there. */
function units() {
  const slopes = corners.slice(1).map((to, k) => (to.y - corners[k].y) / (to.x - corners[k].x));
  return slopes.map((slope, k) => ({ kink: corners[k].x, weight: slope - (slopes[k - 1] ?? 0) }));
}

function draw() {
  const all = units();
  const output = ({ kink, weight }, x) => weight * Math.max(x - kink, leak * (x - kink));
  const graph = (xs, f) => xs.map((x) => `${x},${f(x)}`).join(" ");
  const total = (x) => all.reduce((y, unit) => y + output(unit, x), corners[0].y);
  sum.setAttribute("points", graph([0, ...all.map((unit) => unit.kink), width], total));
  all.forEach((unit, k) => {
    ramps[k].setAttribute("points", graph([0, unit.kink, width], (x) => output(unit, x)));
  });
  corners.forEach(({ x, y }, k) => {
    dots[k].setAttribute("transform", `translate(${x} ${total(x)})`);
    dots[k].ariaValueNow = Math.round(100 * (1 - y / height));
    dots[k].style.display = total(x) < 0 || total(x) > height ? "none" : "";
  });
}

function place(k, x, y) {
  const left = k > 0 ? corners[k - 1].x + NEAREST : MARGIN;
  const right = k < corners.length - 1 ? corners[k + 1].x - NEAREST : width - MARGIN;
  corners[k] = { x: clamp(x, left, right), y: clamp(y, MARGIN, height - MARGIN) };
  figure.classList.add("touched");
  draw();
}

function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

function setKinked(wanted) {
  kinked = wanted;
  toggle.textContent = kinked ? "Remove the kinks" : "Put them back";
  describe("", "units");
  for (const dot of dots) dot.ariaDisabled = !kinked;
  const duration = matchMedia("(prefers-reduced-motion)").matches ? 1 : 700;
  const [from, to, start] = [leak, kinked ? 0 : 1, performance.now()];
  function step() {
    if (kinked !== wanted) return;
    const share = Math.min((performance.now() - start) / duration, 1);
    leak = from + ((to - from) * (1 - Math.cos(Math.PI * share))) / 2;
    draw();
    if (share < 1) requestAnimationFrame(step);
    else if (kinked) describe("Drag any dot.", "ReLUs");
    else describe("Lines add up to a line.", "lines");
  }
  requestAnimationFrame(step);
}

/** Say what is on screen, and what the small graphs now are. */
function describe(sentence, parts) {
  readout.value = sentence;
  label.textContent = label.textContent.replace(/\w+$/, parts);
}

/** Return the number of the dot that is nearest to a pointer. Their rims may overlap. */
function nearestDot(event) {
  const [x, y] = pointIn(picture, event);
  const distances = corners.map((corner) => Math.hypot(corner.x - x, corner.y - y));
  return distances.indexOf(Math.min(...distances));
}

const isOnDot = ({ target }) => kinked && Boolean(target.closest("[data-dot]"));
let held;
drag(picture, {
  holds: isOnDot,
  start(event) {
    held = nearestDot(event);
    return isOnDot(event);
  },
  move: (event) => place(held, ...pointIn(picture, event)),
});
toggle.addEventListener("click", () => setKinked(!kinked));

picture.removeAttribute("aria-hidden");
picture.parentNode.role = "group";
dots.forEach((dot, k) => {
  Object.assign(dot, { role: "slider", tabIndex: 0, ariaLabel: `Height of dot ${k + 1}` });
  dot.addEventListener("keydown", (event) => {
    if (!(kinked && event.key in ARROWS)) return;
    event.preventDefault();
    const [across, down] = ARROWS[event.key];
    place(k, corners[k].x + KEY_STEP * across, corners[k].y + KEY_STEP * down);
  });
});
draw();
