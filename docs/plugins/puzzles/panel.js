// Draws on a panel that stills.py made.

import { make } from "../theme/dom.js";

export const unitColour = (row) => `var(--unit${row % 6})`;

export class Panel {
  constructor(svg) {
    this.svg = svg;
    Object.assign(this, JSON.parse(svg.dataset.frame));
    const [left, top, right, bottom] = this.area;
    const [x, y, width, height] = [left, top, right - left, bottom - top];
    const clipped = () =>
      make("svg", { x, y, width, height, viewBox: `${x} ${y} ${width} ${height}` });
    this.under = svg.querySelector(".under").appendChild(clipped());
    this.over = svg.querySelector(".over").appendChild(clipped());
    this.unclipped = svg.appendChild(make("g"));
  }

  /** Return where a point is drawn. */
  place([x, y]) {
    const [[[x0, x1], [y0, y1]], [left, top, right, bottom]] = [this.box, this.area];
    return [rescale(x, x0, x1, left, right), rescale(y, y0, y1, bottom, top)];
  }

  /** Return the point that is drawn at a place. */
  point([x, y]) {
    const [[[x0, x1], [y0, y1]], [left, top, right, bottom]] = [this.box, this.area];
    return [rescale(x, left, right, x0, x1), rescale(y, bottom, top, y0, y1)];
  }

  path(points) {
    return points.length ? `M${points.map((point) => this.place(point)).join(" ")}` : "";
  }

  line(points, style, colour) {
    return shape(this.path(points), style, colour);
  }

  ring(point, style, r) {
    const [cx, cy] = this.place(point);
    return make("circle", { cx, cy, r, class: style });
  }
}

export function rescale(value, from, to, newFrom, newTo) {
  return newFrom + ((value - from) / (to - from)) * (newTo - newFrom);
}

export function shape(d, style, colour) {
  return make("path", { d, class: style, style: colour && `--colour: ${colour}` });
}

export function label(x, y, words, anchor = "middle") {
  return make("text", { x, y, "text-anchor": anchor, fill: "var(--target)" }, words);
}
