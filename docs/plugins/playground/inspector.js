// Edits the chosen unit or edge, in a panel beside the diagram or under it.

import { button, make } from "../theme/dom.js";
import { choice, choose, watchChoice } from "./choice.js";
import { follow, on, scene } from "./engine.js";
import { newName } from "./kept.js";
import { field, part } from "./page.js";
import { pause, stopAnd } from "./player.js";

const panel = part("inspector");
let shown = ""; // what the panel was built for
let dragged = false; // whether the last press has moved a weight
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

/** Let a mouse drag an edge's weight, or a unit's bias. */
export function dragWeight(down, { layer, unit, source = scene.diagram.names[layer].length }) {
  if (down.pointerType !== "mouse" || down.button) return;
  const [target, gesture] = [{ layer, unit, source }, newName()];
  const [start, step] = [weight(target), reach(target) / 200];
  // The window listens, since the diagram is laid out anew when the panel opens.
  const listening = new AbortController();
  const listen = (name, listener) => addEventListener(name, listener, { signal: listening.signal });
  listen("pointermove", (event) => {
    const pixels = Math.round(down.clientY - event.clientY + event.clientX - down.clientX);
    dragged ||= Math.abs(pixels) > 4;
    if (!dragged) return;
    choose(source < scene.diagram.names[layer].length ? target : { layer, unit });
    slide(target, (Math.round(start / step) + pixels) * step, gesture);
  });
  for (const name of ["pointerup", "pointercancel"]) listen(name, () => listening.abort());
}

/** Say whether a click is only the end of a drag. */
export const wasDragged = (click) => click.detail > 0 && dragged;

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
  return make("p", {}, make("span", { title: from }, from ?? "bias"), slider, input);
}

/** Return the button that removes a hidden unit, or the activation of the output, if there is one. */
function removal({ layer, unit }) {
  const { names, functions } = scene.diagram;
  if (layer < names.length - 2) {
    if (names[layer + 1].length === 1) return [];
    const remove = () => stopAnd("remove_unit", { layer, unit });
    return [button("Remove", remove, { "aria-label": "Remove this unit" })];
  }
  const remove = () => stopAnd("remove_output_activation");
  return functions[layer] ? [button(`Remove ${functions[layer]}`, remove)] : [];
}

function build(target) {
  const { names, functions } = scene.diagram;
  const { layer, unit, source } = target;
  const name = names[layer + 1][unit];
  const whole = source === undefined;
  const sources = whole ? [...names[layer].keys(), names[layer].length] : [source];
  const sum = functions[layer] ? `${functions[layer]}(sum)` : "sum";
  const title = whole ? `${name} = ${sum}` : `From ${names[layer][source]} to ${name}`;
  const buttons = [...(whole ? removal(target) : []), button("×", close, { "aria-label": "Close" })];
  return [
    make("header", {}, make("b", {}, title), ...buttons),
    make("div", {}, ...sources.map((each) => row({ layer, unit, source: each }))),
  ];
}

function close() {
  const { layer, unit } = choice.chosen;
  if (panel.contains(document.activeElement)) part(`node-${layer}-${unit}`)?.focus();
  choose(null);
}

/** Show the editor of what is chosen. */
function refresh() {
  const wanted = choice.chosen ? JSON.stringify([choice.chosen, scene.diagram.functions]) : "";
  if (wanted !== shown) {
    shown = wanted;
    if (panel.contains(document.activeElement)) document.activeElement.blur(); // keeps what is typed
    rows = [];
    panel.replaceChildren(...(choice.chosen ? build(choice.chosen) : []));
    panel.hidden = !choice.chosen;
    if (!dragged) panel.scrollIntoView({ block: "nearest" });
  }
  for (const show of rows) show();
}

/** Tab goes from a unit's last box to the next unit's first, and Shift+Tab back to its node. */
function tabBetweenUnits(event) {
  if (event.key !== "Tab") return;
  const { layer, unit } = choice.chosen;
  const stops = [...panel.querySelectorAll("button, [type=text]")];
  const { names } = scene.diagram;
  const next = unit + 1 < names[layer + 1].length ? { layer, unit: unit + 1 } : { layer: layer + 1, unit: 0 };
  if (event.shiftKey && event.target === stops[0]) {
    event.preventDefault();
    close();
  } else if (!event.shiftKey && event.target === stops.at(-1) && names[next.layer + 1]) {
    event.preventDefault();
    choose(next);
    panel.querySelector("[type=text]").focus();
  }
}

on("diagram", refresh);
watchChoice(refresh);
panel.addEventListener("keydown", tabBetweenUnits);
addEventListener("keydown", (event) => {
  dragged = false;
  if (event.key === "Escape" && choice.chosen) close();
});
addEventListener("pointerdown", () => {
  dragged = false;
});
part("diagram").addEventListener("click", (event) => {
  if (!wasDragged(event) && !event.target.closest("button, .pg-grip")) choose(null);
});
