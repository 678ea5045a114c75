// What a mouse, a finger or the keys do on the main picture.
// A finger moves a line only by its handles, so that a swipe anywhere else scrolls the page.

import { brush } from "./bench.js";
import { choice, choose, point } from "./choice.js";
import { act, follow, look, scene, view } from "./engine.js";
import { newName } from "./kept.js";
import { part } from "./page.js";
import { pause } from "./player.js";

const NEAR = 6; // pixels
const MAX_LINES = 16; // with more, every place is near one, so only the chosen one counts
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

const plot = part("plot");
let held = null; // the line under a pressed pointer
let moved = false; // since the pointer went down
let keying = ""; // the gesture of a run of key presses

const within = (place) => place.map((value) => Math.min(2000, Math.max(0, value)));

function place({ clientX, clientY }) {
  const { left, top, width, height } = plot.getBoundingClientRect();
  return [(2000 * (clientX - left)) / width, (2000 * (clientY - top)) / height];
}

/** Return the first-layer unit whose line is under the pointer. */
function lineAt(event) {
  const [[x, y], { lines }] = [place(event), scene];
  let [nearest, least] = [null, (2000 * NEAR) / plot.clientWidth];
  lines.forEach((line, unit) => {
    if (!line || (lines.length > MAX_LINES && choice.chosen?.unit !== unit)) return;
    const [[ax, ay], [bx, by]] = line.ends;
    const distance =
      Math.abs((bx - ax) * (y - ay) - (by - ay) * (x - ax)) / Math.hypot(bx - ax, by - ay);
    if (distance < least) [nearest, least] = [{ layer: 0, unit }, distance];
  });
  return brush() === null ? nearest : null;
}

plot.addEventListener("pointerdown", (event) => {
  const handle = event.target.closest("button");
  const target = handle ? choice.chosen : event.pointerType === "mouse" && lineAt(event);
  moved = false;
  if (!target || event.button) return;
  const about = handle === part("knob") ? scene.lines[target.unit].pivot : null;
  held = { unit: target.unit, about, from: event, gesture: newName() };
  event.target.setPointerCapture(event.pointerId);
});

plot.addEventListener("pointermove", (event) => {
  if (held) {
    const { unit, about, from, gesture } = held;
    moved ||= Math.hypot(event.clientX - from.clientX, event.clientY - from.clientY) > 3;
    if (!moved) return;
    pause();
    view.at = null;
    follow("drag", { unit, to: place(event), about }, gesture);
  } else if (event.pointerType === "mouse") {
    const line = event.target.closest("button") ? null : lineAt(event);
    plot.dataset.grab = Boolean(line);
    view.at = within(place(event));
    point(line);
    look();
  }
});

plot.addEventListener("lostpointercapture", () => {
  held = null;
});

plot.addEventListener("pointerleave", (event) => {
  if (event.pointerType !== "mouse") return;
  view.at = null;
  point(null);
  look();
});

plot.addEventListener("click", (event) => {
  if (moved || event.target.closest("button")) return;
  if (brush() !== null) return act("click", { at: place(event), ...brush() });
  view.at = within(place(event));
  choose(lineAt(event));
  look();
});

plot.addEventListener("focusin", () => {
  keying = newName();
});

plot.addEventListener("keydown", (event) => {
  if (!ARROWS[event.key] || event.altKey) return;
  event.preventDefault();
  const [right, up] = ARROWS[event.key];
  if (event.target === plot) {
    const [x, y] = view.at ?? [1000, 1000];
    look({ at: within([x + 50 * right, y - 50 * up]) });
  } else {
    pause();
    act("nudge", { unit: choice.chosen.unit, move: right, turn: up }, keying);
  }
});
