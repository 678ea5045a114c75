// Blends, projects and draws the shapes of space.py.

import { button, make } from "../theme/dom.js";
import { drag } from "./touch.js";

const ARROWS = { ArrowLeft: [-8, 0], ArrowRight: [8, 0], ArrowUp: [0, -8], ArrowDown: [0, 8] };

const mix = (from, to, share) => from + (to - from) * share;

/** Return the shapes `share` of the way from one keyframe to the next. */
export function blend(from, to, share) {
  return to.map((shape, k) => {
    if (share === 1 || shape.jump) return shape;
    const old = from[k];
    const loops = shape.loops.map((loop, i) => loop.map((n, j) => mix(old.loops[i][j], n, share)));
    return { ...shape, loops, shade: mix(old.shade ?? 0, shape.shade ?? 0, share) };
  });
}

/**
 * Return a function that takes a loop to its corners, each [across, down, away from the viewer].
 * A view is the degrees turned, and the degrees tilted up.
 */
export function projector(view) {
  const [cos, level] = view.map((angle) => Math.cos((angle * Math.PI) / 180));
  const [sin, tilt] = view.map((angle) => Math.sin((angle * Math.PI) / 180));
  return (loop) => {
    const corners = [];
    for (let k = 0; k < loop.length; k += 3) {
      const [x, y, z] = loop.slice(k, k + 3);
      const away = y * cos - x * sin;
      corners.push([Math.round(x * cos + y * sin), Math.round(-away * tilt - z * level), away]);
    }
    return corners;
  };
}

/** Return the elements that show `shapes` from a view: layer by layer, and the furthest first. */
function elements(shapes, view) {
  const project = projector(view);
  const projected = shapes.map((shape) => {
    const loops = shape.loops.map(project);
    const corners = view[1] < 90 ? loops.flat() : [];
    const distance = corners.reduce((sum, corner) => sum + corner[2] / corners.length, 0);
    return { ...shape, loops, distance };
  });
  projected.sort((a, b) => a.layer - b.layer || b.distance - a.distance);
  return projected.flatMap(({ loops, style, text, closed, shade, halo, unit }) => {
    if (text !== undefined) {
      const [[[x, y]]] = loops;
      return make("text", { x, y, dy: ".35em", style, "data-unit": unit }, text);
    }
    const outline = (loop) => loop.map(([x, y]) => `${x} ${y}`).join(" ");
    const d = loops.map((loop) => `M${outline(loop)}${closed ? "z" : "h0"}`).join("");
    const paths = [make("path", { d, style })];
    if (halo) paths.unshift(make("path", { d, style: halo, class: "handle" }));
    if (shade) paths.push(make("path", { d, "fill-opacity": shade }));
    return paths;
  });
}

/**
 * Return a function that draws shapes in `group`, an SVG element whose origin is in the middle.
 *
 * If there is a `handle`, dragging it or pressing arrow keys on it turns the picture, and a button
 * that resets the view appears after it. The function then has the `view`, and `turnTo(view)`.
 */
export function space(group, firstView, handle, onTurn) {
  let shown = [];
  function draw(shapes) {
    shown = shapes;
    group.replaceChildren(...elements(shapes, draw.view));
  }
  draw.view = firstView;
  if (!handle) return draw;

  const reset = button("Reset view", () => {
    draw.turnTo(firstView);
    handle.focus({ preventScroll: true });
  });
  const tools = make("div", { class: "tools reset-view", hidden: "" }, reset);
  handle.after(tools);
  draw.turnTo = ([turned, tilted]) => {
    draw.view = [turned, Math.min(89, Math.max(2, tilted))];
    tools.hidden = draw.view.every((angle, k) => angle === firstView[k]);
    onTurn?.(draw.view);
    draw(shown);
  };
  const turn = (right, down) => draw.turnTo([draw.view[0] - right, draw.view[1] + down]);

  let last;
  handle.tabIndex = 0;
  handle.style.cursor = "grab";
  drag(handle, {
    start(event) {
      last = event;
    },
    move(event) {
      const speed = 180 / Math.min(handle.getBoundingClientRect().width, 600); // degrees a pixel
      turn((event.clientX - last.clientX) * speed, (event.clientY - last.clientY) * speed);
      last = event;
    },
  });
  handle.addEventListener("keydown", (event) => {
    if (!ARROWS[event.key] || event.altKey) return;
    event.preventDefault();
    turn(...ARROWS[event.key]);
  });
  return draw;
}
