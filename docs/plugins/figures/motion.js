// Shows the keyframes of motion.py and what lies between them, and lets their handles be dragged.

import { cheapest } from "./live.js";
import { blend, projector, space } from "./space.js";
import { drag, pointIn } from "./touch.js";

const FINGER = 24; // pixels from a handle within which a finger is on it
const PLACES = 20; // where a handle can be between two stops, when they are blended

/** Return a function that draws a position of the sliders, and returns its text. */
export function drawer(moving, { stages, texts, via, padding }) {
  const draws = stages.map((stage, k) => {
    const group = moving.panels.querySelector(`[data-stage="${k}"]`);
    const frames = unpack(stage);
    const shapesAt = (position) => {
      const at = via * moving.frameAt(position);
      return blend(frames[Math.floor(at)], frames[Math.ceil(at)], at % 1 || 1);
    };
    const draw = stage.turns
      ? space(group, stage.view, moving.panels, keepInFrame(group.parentNode, frames, padding))
      : space(group, stage.view);
    if (stage.turns) moving.turn = draw;
    if (stage.looks.some((look) => "handle" in look)) followHandles(moving, group, shapesAt);
    return (position) => draw(shapesAt(position));
  });
  if (moving.turn) moving.panels.ariaLabel += " Drag it, or use the arrow keys, to turn it.";
  return (position) => {
    for (const draw of draws) draw(position);
    return texts[moving.frameAt(position)];
  };
}

/** Return each keyframe as a list of shapes, with three numbers to a corner. */
function unpack({ frames, looks, outlines, dimensions }) {
  function corners(steps) {
    const corner = [0, 0, 0];
    return steps.flatMap((step, k) => {
      corner[k % dimensions] += step;
      return (k + 1) % dimensions ? [] : corner;
    });
  }
  const loops = outlines.map((outline) => outline.map(corners));
  let indices = [];
  return frames.map((steps) => {
    indices = steps.map((step, k) => step + (indices[k] ?? 0));
    return Array.from({ length: indices.length / 2 }, (_, k) => ({
      ...looks[indices[2 * k]],
      loops: loops[indices[2 * k + 1]],
    }));
  });
}

/** Return a function that centres every keyframe in the stage from a view, shrunk if need be. */
function keepInFrame(stage, frames, padding) {
  const { width, height } = stage.viewBox.baseVal;
  const loops = [...new Set(frames.flat().flatMap((shape) => shape.loops))];
  return (view) => {
    const project = projector(view);
    const low = [Infinity, Infinity];
    const high = [-Infinity, -Infinity];
    for (const corner of loops.flatMap(project)) {
      for (const k of [0, 1]) {
        low[k] = Math.min(low[k], corner[k]);
        high[k] = Math.max(high[k], corner[k]);
      }
    }
    const size = [width, height].map((least, k) => Math.max(least, high[k] - low[k] + 2 * padding));
    const origin = size.map((length, k) => (low[k] + high[k] - length) / 2);
    stage.setAttribute("viewBox", [...origin, ...size].join(" "));
  };
}

/** A drag takes the nearest handle to the setting of its slider that is nearest the pointer. */
function followHandles(moving, group, shapesAt) {
  const panel = group.closest(".panels > svg");
  const handlesAt = (position) => shapesAt(position).filter((shape) => "handle" in shape);
  const placeOf = ({ loops: [[x, y]] }) => [x, -y];
  const distance = ([x, y], [px, py]) => Math.hypot(x - px, y - py);

  /** Return the handle nearest to an event, and where each setting of its slider would put it. */
  function nearest(event) {
    const pointer = pointIn(group, event);
    const handles = handlesAt(moving.position);
    const which = cheapest(handles, (handle) => distance(placeOf(handle), pointer));
    const control = handles[which].handle;
    const parts = moving.blends ? PLACES : 1;
    const track = Array.from({ length: (moving.stops[control].length - 1) * parts + 1 }, (_, k) => {
      const position = moving.position.with(control, k / parts);
      return { position, place: placeOf(handlesAt(position)[which]) };
    });
    const [first, last] = [track[0].place, track.at(-1).place];
    const sideways = Math.abs(last[0] - first[0]) > Math.abs(last[1] - first[1]);
    const pixels = distance(placeOf(handles[which]), pointer) * group.getScreenCTM().a;
    return { track, sideways, pixels };
  }

  let held;
  function move(event) {
    const pointer = pointIn(group, event);
    const gap = ({ place }) =>
      held.sideways ? Math.abs(place[0] - pointer[0]) : distance(place, pointer);
    moving.set(held.track[cheapest(held.track, gap)].position);
  }
  panel.classList.add("draggable");
  drag(panel, {
    holds(event) {
      const { sideways, pixels } = nearest(event);
      return !sideways && pixels < FINGER;
    },
    start(event) {
      held = nearest(event);
      move(event);
    },
    move,
    end: () => moving.settle(),
  });
}
