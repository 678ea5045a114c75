// Blends, projects and draws the shapes of relusite/drawing/space.py.

import { make } from "../theme/dom.js";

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

/** Return the elements that show `shapes` from a view: degrees turned, and degrees tilted up. */
function elements(shapes, view) {
  const [cos, level] = view.map((angle) => Math.cos((angle * Math.PI) / 180));
  const [sin, tilt] = view.map((angle) => Math.sin((angle * Math.PI) / 180));
  const projected = shapes.map((shape) => {
    let [distance, count] = [0, 0];
    const loops = shape.loops.map((loop) => {
      const flat = [];
      for (let k = 0; k < loop.length; k += 3, count++) {
        const [x, y, z] = loop.slice(k, k + 3);
        const away = y * cos - x * sin;
        flat.push(Math.round(x * cos + y * sin), Math.round(-away * tilt - z * level));
        distance += away;
      }
      return flat;
    });
    return { ...shape, loops, distance: count && view[1] < 90 ? distance / count : 0 };
  });
  projected.sort((a, b) => a.layer - b.layer || b.distance - a.distance);
  return projected.flatMap(({ loops, style, text, closed, shade }) => {
    if (text !== undefined) {
      return make("text", { x: loops[0][0], y: loops[0][1], dy: ".35em", style }, text);
    }
    const d = loops.map((loop) => `M${loop.join(" ")}${closed ? "z" : "h0"}`).join("");
    const path = make("path", { d, style });
    return shade ? [path, make("path", { d, "fill-opacity": shade })] : path;
  });
}

/**
 * Return a function that draws shapes in `group`, an SVG element whose origin is in the middle.
 * If there is a `handle`, dragging it or pressing arrow keys on it turns the picture.
 */
export function space(group, view, handle) {
  let shown = [];
  function draw(shapes) {
    shown = shapes;
    group.replaceChildren(...elements(shapes, view));
  }
  function turn(right, down) {
    view = [view[0] - right, Math.min(89, Math.max(2, view[1] + down))];
    draw(shown);
  }
  if (!handle) return draw;

  let last = null;
  Object.assign(handle.style, { touchAction: "pan-y pinch-zoom", cursor: "grab" });
  handle.tabIndex = 0;
  handle.addEventListener("pointerdown", (event) => {
    last = event;
    handle.setPointerCapture(event.pointerId);
  });
  handle.addEventListener("pointermove", (event) => {
    if (!handle.hasPointerCapture(event.pointerId)) return;
    const speed = 180 / handle.getBoundingClientRect().width;
    turn((event.clientX - last.clientX) * speed, (event.clientY - last.clientY) * speed);
    last = event;
  });
  handle.addEventListener("keydown", (event) => {
    const keys = { ArrowLeft: [-8, 0], ArrowRight: [8, 0], ArrowUp: [0, -8], ArrowDown: [0, 8] };
    if (!keys[event.key] || event.altKey) return;
    event.preventDefault();
    turn(...keys[event.key]);
  });
  return draw;
}
