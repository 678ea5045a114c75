// The network as a diagram. Each node is a picture of its unit, and each edge is a weight.

import { button, make } from "../theme/dom.js";
import { choice, choose, lit, point, same, watchChoice } from "./choice.js";
import { act, on, scene } from "./engine.js";
import { dragWeight, wasDragged } from "./inspector.js";
import { curve, forgetColours, layout, paintCurve, paintPlane } from "./nodes.js";
import { part, setAttribute, unitColour } from "./page.js";

let built = "";
let firsts = []; // the first unit on show in each folded column
let nodes = [];
let edges = [];
let lighting = ""; // what `light` last showed

const box = ({ x, y, size }) =>
  `left:${x - size / 2}px;top:${y - size / 2}px;width:${size}px;height:${size}px`;

/** Return the listeners that light, drag and choose a unit or an edge. */
function handlers(target) {
  return {
    pointerenter: (event) => event.pointerType === "mouse" && point(target),
    pointerleave: () => point(null),
    pointerdown: (event) => dragWeight(event, target),
    click: (event) => {
      if (wasDragged(event)) return;
      choose(same(choice.chosen, target) ? null : target);
      if (event.pointerType !== "touch") part("inspector").querySelector("[type=text]")?.focus();
    },
  };
}

function node(place, column, offset) {
  const { diagram, points } = scene;
  const [name, last] = [diagram.names[column][place.unit], column === diagram.names.length - 1];
  const target = { layer: column - 1, unit: place.unit };
  const classOwn = last && diagram.names[column].length > 1;
  let label = last && !points.labels.length ? points.axes.at(-1) : name;
  if (classOwn) label = points.labels[place.unit];
  if (!column) label = points.axes[place.unit];
  const canvas = make("canvas");
  const style = `${box(place)};--own:${unitColour(place.unit)}`;
  const element = column
    ? make(
        "button",
        {
          type: "button",
          id: `pg-node-${target.layer}-${place.unit}`,
          "aria-label": `Edit ${name}`,
          title: name,
          style,
          ...handlers(target),
        },
        canvas,
      )
    : make("div", { style }, canvas);
  if (last || !column)
    element.append(
      make(
        "span",
        { title: label, class: diagram.names[column].length > 4 ? "pg-beside" : null },
        label,
      ),
    );
  element.classList.add("pg-node");
  const above = classOwn ? `class${place.unit}` : "unit1";
  nodes.push({ ...target, element, canvas, above, row: offset + place.unit });
  return element;
}

function pile(place, column) {
  const count = scene.diagram.names[column].length;
  const range = `${place.first + 1}–${place.next} of ${count}`;
  const turn = () => {
    firsts[column] = place.next;
    built = "";
    draw();
  };
  const label = `Units ${range} in layer ${column}. Show the next.`;
  const attributes = { id: `pg-pile-${column}`, class: "pg-pile", style: box(place), title: label };
  return button(`+${count - (place.next - place.first)}`, turn, {
    ...attributes,
    "aria-label": label,
  });
}

function wires(from, to, layer) {
  const bundle = (a, b) => make("path", { class: "pg-bundle", d: curve(a, b) });
  return [
    ...(from.pile
      ? [...to.nodes, ...(to.pile ? [to.pile] : [])].map((end) => bundle(from.pile, end))
      : []),
    ...(to.pile ? from.nodes.map((start) => bundle(start, to.pile)) : []),
    ...to.nodes.flatMap((end) =>
      from.nodes.flatMap((start) => {
        const [target, d] = [{ layer, unit: end.unit, source: start.unit }, curve(start, end)];
        const element = make("path", { d });
        edges.push({ ...target, element });
        const id = `pg-edge-${layer}-${end.unit}-${start.unit}`;
        return [element, make("path", { d, id, class: "pg-grip", ...handlers(target) })];
      }),
    ),
  ];
}

function heading({ x }, column, { length }) {
  const style = `left:${x}px`;
  if (!column || column === length - 1) {
    const word = column ? "Output" : "Input";
    return make("span", { style }, word + (scene.diagram.names[column].length > 1 ? "s" : ""));
  }
  const step = (sign, action, words) =>
    button(sign, () => act(action, { layer: column - 1 }), {
      id: `pg-${action}-${column}`,
      "aria-label": `${words} in layer ${column}`,
      title: words,
    });
  const count = make("b", {}, scene.diagram.names[column].length);
  const steps = [
    step("−", "remove_unit", "Remove a unit"),
    count,
    step("+", "add_unit", "Add a unit"),
  ];
  return make("span", { style, class: "pg-stepper" }, ...steps);
}

function build(counts, room) {
  const focused = document.activeElement.id;
  const { width, margin, columns } = layout(counts, firsts, room);
  const before = (column) => counts.slice(0, column).reduce((a, b) => a + b, 0);
  [nodes, edges] = [[], []];
  part("sheet").style.cssText = `width:${width}px;--margin:${margin}px`;
  part("headings").replaceChildren(...columns.map(heading));
  part("wires").replaceChildren(...columns.slice(1).flatMap((to, k) => wires(columns[k], to, k)));
  part("nodes").replaceChildren(
    ...columns.flatMap((column, k) => [
      ...column.nodes.map((place) => node(place, k, before(k))),
      ...(column.pile ? [pile(column.pile, k)] : []),
    ]),
  );
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  lighting = "";
  light();
}

let room = { width: 0, height: 0 };

function draw() {
  if (!scene.diagram || !room.height) return;
  const { diagram, points } = scene;
  const shape = JSON.stringify([diagram.names, points.labels, points.axes, room]);
  if (built !== shape)
    build(
      diagram.names.map((layer) => layer.length),
      room,
    );
  built = shape;
  for (const { layer, unit, source, element } of edges) {
    const strength = diagram.strengths[layer][unit][source];
    setAttribute(element, "data-sign", Math.sign(strength));
    setAttribute(
      element,
      "stroke-width",
      Math.min(5, 0.5 + Math.round(6 * Math.abs(strength)) / 4),
    );
  }
  const text = atob(diagram.samples);
  const samples = new Int8Array(text.length);
  for (let k = 0; k < text.length; k++) samples[k] = text.charCodeAt(k);
  const length = diagram.side ** diagram.names[0].length;
  for (const { canvas, row, above } of nodes) {
    const own = samples.subarray(row * length, (row + 1) * length);
    if (points.kind === "curve") paintCurve(canvas, own);
    else paintPlane(canvas, own, diagram.side, above);
  }
}

/** Pick out what is lit, and dim the units that are off where the reader points. */
function light() {
  const [target, pattern] = [lit(), scene.extras?.probe?.pattern ?? []];
  if (lighting === JSON.stringify([target, pattern])) return;
  lighting = JSON.stringify([target, pattern]);
  const off = (layer, unit) => pattern[layer]?.[unit] === false;
  const isLit = (layer, unit) => same({ layer, unit }, { ...target, source: undefined });
  for (const { layer, unit, element } of nodes) {
    setAttribute(element, "data-lit", isLit(layer, unit));
    setAttribute(element, "data-off", off(layer, unit));
  }
  for (const edge of edges) {
    const { layer, unit, source, element } = edge;
    const touches = isLit(layer, unit) || isLit(layer - 1, source);
    const picked = target?.source === undefined ? touches : same(edge, target);
    const dim = target ? !picked : off(layer, unit) || off(layer - 1, source);
    setAttribute(element, "data-lit", (dim && "dim") || Boolean(target));
  }
}

new ResizeObserver(() => {
  room = { width: part("diagram").clientWidth, height: part("nodes").clientHeight };
  draw();
}).observe(part("diagram"));

new MutationObserver(() => {
  forgetColours();
  draw();
}).observe(document.body, { attributeFilter: ["data-md-color-scheme"] });

on("settings", ({ diagram }) => {
  if (firsts.length !== diagram.names.length) firsts = diagram.names.map(() => 0);
});
on("diagram", draw);
on("extras", light);
watchChoice(light);
