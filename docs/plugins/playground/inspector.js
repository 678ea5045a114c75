// Edits the chosen unit or edge, right beside it.

import { button, make } from "../theme/dom.js";
import { choice, choose, same } from "./choice.js";
import { follow, on, scene } from "./engine.js";
import { field } from "./fields.js";
import { newName } from "./kept.js";
import { part } from "./page.js";
import { pause, stopAnd } from "./player.js";

const panel = part("inspector");
let shown = null;
let rows = []; // for each, a function that shows its weight

const weight = ({ layer, unit, source }) => scene.diagram.weights[layer][unit][source];

/** Return a round number that is well beyond this weight and those of its kind. */
function reach({ layer, source }) {
  const largest = Math.max(...scene.diagram.weights[layer].map((row) => Math.abs(row[source])));
  const power = 10 ** Math.floor(Math.log10(largest || 1));
  return power * [2, 5, 10, 20].find((factor) => factor * power >= 1.5 * largest);
}

function slide(target, value, gesture) {
  pause();
  follow("weight", { ...target, text: value.toPrecision(12) }, gesture);
}

/** Let a mouse drag an edge's weight, or a unit's bias. Return a way to ask whether it did. */
export function dragWeight(down, { layer, unit, source = scene.diagram.names[layer].length }) {
  let moved = false;
  if (down.pointerType !== "mouse" || down.button) return () => moved;
  const [target, gesture, element] = [{ layer, unit, source }, newName(), down.currentTarget];
  const [start, step] = [weight(target), reach(target) / 200];
  element.setPointerCapture(down.pointerId);
  element.onpointermove = (event) => {
    const pixels = Math.round(down.clientY - event.clientY + event.clientX - down.clientX);
    moved ||= Math.abs(pixels) > 4;
    if (!moved) return;
    choose(source < scene.diagram.names[layer].length ? target : { layer, unit });
    slide(target, (Math.round(start / step) + pixels) * step, gesture);
  };
  element.onlostpointercapture = () => {
    element.onpointermove = null;
  };
  return () => moved;
}

function row(target) {
  const { names } = scene.diagram;
  const [from, to] = [names[target.layer][target.source], names[target.layer + 1][target.unit]];
  const label = from ? `Weight from ${from} to ${to}` : `Bias of ${to}`;
  let gesture = null; // of the slide that is under way
  const keying = newName();
  const input = make("input", {
    type: "text",
    "aria-label": label,
    keydown: (event) => {
      const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
      if (!direction) return;
      event.preventDefault();
      slider.stepUp(2 * direction);
      slide(target, slider.valueAsNumber, keying);
    },
  });
  // Tab goes from box to box, and the arrow keys do there what the slider does.
  const slider = make("input", {
    type: "range",
    tabindex: -1,
    "aria-hidden": "true",
    input: () => {
      gesture ??= newName();
      slide(target, slider.valueAsNumber, gesture);
    },
    change: () => {
      gesture = null;
    },
  });
  const show = field(input, (text) => stopAnd("weight", { ...target, text }));
  rows.push(() => {
    const value = weight(target);
    show(value, scene.settings.digits);
    slider.dataset.sign = Math.sign(value);
    if (gesture) return;
    if (!(Math.abs(value) < Number(slider.max))) {
      const max = reach(target);
      Object.assign(slider, { min: -max, max, step: (max / 100).toPrecision(1) });
    }
    slider.value = value;
  });
  return make("p", {}, make("span", {}, from ?? "bias"), slider, input);
}

function build(target) {
  const { names, functions } = scene.diagram;
  const { layer, unit, source } = target;
  const name = names[layer + 1][unit];
  const whole = source === undefined;
  const sources = whole ? [...names[layer].keys(), names[layer].length] : [source];
  const sum = functions[layer] ? `${functions[layer]}(sum)` : "sum";
  const title = whole ? `${name} = ${sum}` : `From ${names[layer][source]} to ${name}`;
  const remove = button("Remove this unit", () => stopAnd("remove_unit", { layer, unit }));
  return [
    make("header", {}, make("b", {}, title), button("×", close, { "aria-label": "Close" })),
    make("div", {}, ...sources.map((each) => row({ layer, unit, source: each }))),
    ...(whole && layer < names.length - 2 && names[layer + 1].length > 1 ? [remove] : []),
  ];
}

function close() {
  const { layer, unit } = choice.chosen;
  if (panel.contains(document.activeElement)) part(`node-${layer}-${unit}`)?.focus();
  choose(null);
}

/** Show the editor of what is chosen, beside the `place` of its node. */
export function inspect(place) {
  const target = choice.chosen && {
    ...choice.chosen,
    place,
    kind: String(scene.diagram.functions),
  };
  if (same(shown, target) && shown?.place === target?.place && shown?.kind === target?.kind) return;
  const opening = !same(shown, target);
  if (opening || shown.kind !== target.kind) {
    if (panel.contains(document.activeElement)) document.activeElement.blur(); // keeps what is typed
    rows = [];
    panel.replaceChildren(...(target ? build(choice.chosen) : []));
    for (const show of rows) show();
  }
  shown = target;
  panel.hidden = !target;
  if (!target) return;
  const { clientWidth, clientHeight, scrollLeft } = part("diagram");
  const { x, y, size } = place ?? { x: 0, y: 0, size: 0 };
  const right = x - scrollLeft + size / 2 + 8;
  const left =
    right + panel.offsetWidth < clientWidth ? right : right - size - 16 - panel.offsetWidth;
  panel.style.left = `${Math.max(0, left)}px`;
  panel.style.top = `${Math.max(0, Math.min(y, clientHeight - panel.offsetHeight))}px`;
  if (opening) panel.scrollIntoView({ block: "nearest" });
}

on("diagram", () => {
  for (const show of rows) show();
});
addEventListener("keydown", (event) => event.key === "Escape" && choice.chosen && close());
part("diagram").addEventListener("click", (event) => {
  if (!event.target.closest("button, .pg-grip")) choose(null);
});
