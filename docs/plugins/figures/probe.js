// Moves the point of probe.py, and evaluates its region's affine maps there.

import { locate } from "./cells.js";
import { cheapest, numberIn } from "./live.js";
import { drag, pointIn } from "./touch.js";

const ROUNDING = 1e-7;

/** Write a value to two decimals. One that is nearly 0 keeps a digit, since its sign matters. */
function shown(value) {
  const size = Math.abs(value);
  const decimals = size > ROUNDING && size < 0.005 ? -Math.floor(Math.log10(size)) : 2;
  const digits = size.toFixed(decimals).replace(/\.?0+$/, "");
  return value < -ROUNDING ? `−${digits}` : digits;
}

/** Return a function that draws a position of the sliders, and returns its text. */
export function drawer(moving, data) {
  const { panels } = moving;
  const stops = moving.stops.map((texts) => texts.map(numberIn));
  const [origin, scale] = data.screen;
  const onScreen = (value, k) => origin[k % 2] + scale[k % 2] * value;
  const handle = panels.querySelector("[data-handle]");
  const region = panels.querySelector("[data-region]");
  const each = (name, update) => {
    for (const element of panels.querySelectorAll(`[data-${name}]`)) {
      update(element, Number(element.dataset[name]));
    }
  };

  const panel = handle.ownerSVGElement;
  const move = (event) => {
    const pointer = pointIn(panel, event);
    const nearest = (values, k) => cheapest(values, (x) => Math.abs(onScreen(x, k) - pointer[k]));
    moving.set(stops.map(nearest));
  };
  // On a graph the point only goes sideways, so a swipe up or down from it is a scroll.
  const holds = ({ target }) => stops.length > 1 && handle.contains(target);
  panel.classList.add("draggable");
  drag(panel, { holds, start: move, move });

  return (position) => {
    const place = position.map((index, k) => stops[k][index]);
    const cell = locate(data.cells, place);
    const values = [...data.chart, ...data.maps[cell]].map((row) =>
      row.reduce((sum, weight, k) => sum + weight * (place[k] ?? 1), 0),
    );
    const outputs = values.slice(-data.outputs);
    const scores = data.outputs > 1 ? outputs : [0, ...outputs];
    const winner = scores.findIndex((score) => score > Math.max(...scores) - ROUNDING);
    const height = Math.max(...outputs);

    each("value", (text, k) => text.replaceChildren(shown(values[k])));
    each("card", (part, k) => part.setAttribute("opacity", values[k] > ROUNDING ? 1 : data.dim));
    each("pixel", (pixel, k) => pixel.setAttribute("fill-opacity", values[k].toFixed(2)));
    each("weight", (pixel, k) => {
      const shade = data.weights[cell][k];
      pixel.setAttribute("fill", `var(--class${Number(shade > 0)})`);
      pixel.setAttribute("fill-opacity", (Math.abs(shade) / data.levels).toFixed(2));
    });
    let corners = data.cells[cell].map(onScreen);
    if (place.length === 1) {
      const [left, right] = data.cells[cell].map((x) => onScreen(x, 0));
      corners = [left, -9, right, -9, right, 999, left, 999];
    }
    region.setAttribute("d", `M${corners.join(" ")}z`);
    handle.setAttribute("transform", `translate(${[...place, height].slice(0, 2).map(onScreen)})`);
    return data.texts[cell].replace("{value}", shown(height)).replace("{class}", data.classes[winner]);
  };
}
