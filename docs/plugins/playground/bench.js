// The panel beside the picture: its three tabs, and the controls for the network and the points.

import { button } from "../theme/dom.js";
import { choose } from "./choice.js";
import { act, look, on, scene } from "./engine.js";
import { field, part, setAttribute, setText } from "./page.js";
import { swatch } from "./plot.js";
import { stopAnd } from "./player.js";

const TABS = ["network", "points", "equations"];

export function showTab(name) {
  for (const each of TABS) {
    part(`${each}-tab`).ariaPressed = each === name;
    part(each).hidden = each !== name;
  }
  part("bench").dataset.tab = name;
  setBrush(null);
  choose(null);
  look({ equations: name === "equations" });
}

for (const name of TABS) {
  part(`${name}-tab`).addEventListener("click", () => {
    showTab(name);
    part("bench").scrollIntoView({ block: "nearest" });
  });
}

on("extras", ({ extras }) => setText(part("formula"), extras.equations));

// The network

const kinds = [...part("activations").querySelectorAll("button")];

for (const kind of kinds)
  kind.addEventListener("click", () => {
    if (kind.ariaPressed !== "true") act("activation", { name: kind.value });
  });
part("add-layer").addEventListener("click", () => act("add_layer"));
part("remove-layer").addEventListener("click", () => act("remove_layer"));

on("diagram", ({ diagram: { activations } }) => {
  setText(part("layers"), String(activations.length));
  for (const kind of kinds) {
    const used = activations.length > 0 && activations.every((name) => name === kind.value);
    setAttribute(kind, "aria-pressed", used);
    kind.disabled = !activations.length;
  }
});

// The points

let label = null;
let built = "";

/** Return what a click on the picture adds, as details for Python, or null if it adds nothing. */
export const brush = () => (label === null ? null : { label, value: part("value").value });

function setBrush(value) {
  label = value;
  part("plot").dataset.adding = value !== null;
  [...part("brushes").children].forEach((each, k) => {
    setAttribute(each, "aria-pressed", k === value);
  });
}

part("clear").addEventListener("click", () => stopAnd("clear"));
part("add-class").addEventListener("click", async () => {
  if (!(await act("add_class")).error) setBrush(scene.points.labels.length - 1);
});
part("add-point").addEventListener("submit", (event) => {
  event.preventDefault();
  const [x, y, value] = ["x", "y", "value"].map((name) => part(name).value);
  act("point", { x, y, value, label: label ?? 0 });
});
part("reading").addEventListener("change", ({ target }) =>
  stopAnd("read_output", { classifies: target.value === "classes" }),
);

const showNoise = field(part("noise"), (text) => act("noise", { text }));

on("points", ({ points: { kind, axes, labels, swatches, noise, empty }, diagram }) => {
  showNoise(noise);
  ["x", "y", "value"].forEach((name, k) => {
    setText(part(`${name}-name`), axes[k] ?? "");
  });
  const couldBeEither = empty && kind !== "curve" && diagram.names.at(-1).length === 1;
  part("reading").parentElement.hidden = !couldBeEither;
  part("reading").value = kind;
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
