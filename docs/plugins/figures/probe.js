// Moves the point of probe.py, and evaluates its region's affine maps there.

import { locate } from "./cells.js";
import { shown } from "./controls.js";

const ROUNDING = 1e-7;

export function start({ panels, inputs, readout }, data) {
  const [origin, scale] = data.screen;
  const onScreen = (value, k) => origin[k % 2] + scale[k % 2] * value;
  const [handle, region] = ["handle", "region"].map((k) => panels.querySelector(`[data-${k}]`));
  const each = (name, update) => {
    for (const element of panels.querySelectorAll(`[data-${name}]`)) {
      update(element, Number(element.dataset[name]));
    }
  };
  follow(handle, (point) => {
    inputs.forEach((input, k) => {
      input.value = (point[k] - origin[k]) / scale[k];
    });
    inputs[0].dispatchEvent(new Event("input", { bubbles: true }));
  });

  return () => {
    const place = inputs.map((input) => input.valueAsNumber);
    const cell = locate(data.cells, place);
    const values = [...data.chart, ...data.maps[cell]].map((row) =>
      row.reduce((sum, weight, k) => sum + weight * (place[k] ?? 1), 0),
    );
    const outputs = values.slice(-data.outputs);
    const scores = data.outputs > 1 ? outputs : [0, ...outputs];
    const winner = scores.findIndex((score) => score > Math.max(...scores) - ROUNDING);
    const height = Math.max(...outputs);

    each("value", (text, k) => text.replaceChildren(shown(values[k])));
    each("unit", (part, k) => part.setAttribute("opacity", values[k] > ROUNDING ? 1 : data.dim));
    each("pixel", (pixel, k) => pixel.setAttribute("fill-opacity", values[k].toFixed(2)));
    each("weight", (pixel, k) => {
      const shade = data.weights[cell][k];
      pixel.setAttribute("fill", `var(--class${Number(shade > 0)})`);
      pixel.setAttribute("fill-opacity", (Math.abs(shade) / data.levels).toFixed(2));
    });
    const [a, b] = data.cells[cell].map((x) => onScreen(x, 0));
    const corners = place.length > 1 ? data.cells[cell].map(onScreen) : [a, -9, b, -9, b, 999, a, 999];
    region.setAttribute("d", `M${corners.join(" ")}z`);
    handle.setAttribute("transform", `translate(${[...place, height].slice(0, 2).map(onScreen)})`);
    readout.textContent = data.texts[cell]
      .replace("{value}", shown(height))
      .replace("{class}", data.classes[winner]);
  };
}

/** A mouse drags from anywhere. A finger drags the point or taps; elsewhere it scrolls the page. */
function follow(handle, moveTo) {
  const panel = handle.ownerSVGElement;
  const move = ({ clientX, clientY }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(panel.getScreenCTM().inverse());
    moveTo([x, y]);
  };
  panel.classList.add("probed");
  handle.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
  panel.addEventListener("pointerdown", (event) => {
    if (event.button || (event.pointerType === "touch" && !handle.contains(event.target))) return;
    panel.setPointerCapture(event.pointerId);
    move(event);
  });
  panel.addEventListener("pointermove", (event) => {
    if (panel.hasPointerCapture(event.pointerId)) move(event);
  });
  panel.addEventListener("click", move);
}
