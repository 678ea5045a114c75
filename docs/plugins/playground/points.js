// The Points tab: adding points by hand, noise, and clearing.

import { button } from "../theme/dom.js";
import { choose } from "./choice.js";
import { act, on, scene } from "./engine.js";
import { field } from "./fields.js";
import { part, setAttribute } from "./page.js";
import { swatch } from "./picture.js";
import { stopAnd } from "./player.js";

let label = null;
let built = "";

/** Return the class of the point that a click on the picture adds, or null if it adds none. */
export const brush = () => label;

function setBrush(value) {
  label = value;
  part("plot").dataset.adding = value !== null;
  [...part("brushes").children].forEach((each, k) => {
    setAttribute(each, "aria-pressed", k === value);
  });
}

export function showTab(name) {
  for (const each of ["network", "points"]) {
    part(`${each}-tab`).ariaPressed = each === name;
    part(each).hidden = each !== name;
  }
  part("bench").dataset.tab = name;
  setBrush(null);
  choose(null);
}

for (const name of ["network", "points"]) {
  part(`${name}-tab`).addEventListener("click", () => showTab(name));
}
part("clear").addEventListener("click", () => stopAnd("clear"));
part("add-class").addEventListener("click", async () => {
  if (!(await act("add_class")).error) setBrush(scene.points.labels.length - 1);
});
part("add-point").addEventListener("submit", (event) => {
  event.preventDefault();
  act("point", { x: part("x").value, y: part("y").value, label: label ?? 0 });
});

const showNoise = field(part("noise"), (text) => act("noise", { text }));

on("points", ({ points: { labels, swatches, noise } }) => {
  showNoise(noise);
  if (built === JSON.stringify(labels)) return;
  built = JSON.stringify(labels);
  const brushes = swatches.map((path, k) => {
    const element = button(labels[k] ?? "a point", () => setBrush(label === k ? null : k));
    element.prepend(swatch(path, k));
    return element;
  });
  part("brushes").replaceChildren(...brushes);
  setBrush(null);
});
