// Turns pen strokes into 8 × 8 pixels. picture.py explains the steps, and must agree with this.

import { clamp, dot, sum } from "../puzzles/network.js";

const [PEN, WIDEST, STRETCH, DABS, FINE] = [0.17, 0.66, 1.2, 30, 16];

const least = (values) => values.reduce((a, b) => Math.min(a, b));
const most = (values) => values.reduce((a, b) => Math.max(a, b));
const span = (values) => most(values) - least(values);
const columns = (points) => [0, 1].map((axis) => points.map((point) => point[axis]));

/** Return points along one stroke, about `spacing` apart. */
function along(stroke, spacing) {
  const travelled = [0];
  for (let k = 1; k < stroke.length; k++) {
    const [[x0, y0], [x1, y1]] = [stroke[k - 1], stroke[k]];
    travelled.push(travelled[k - 1] + Math.hypot(x1 - x0, y1 - y0));
  }
  const gaps = Math.round(travelled.at(-1) / spacing);
  const dabs = [stroke[0]];
  for (let gap = 1, k = 1; gap <= gaps; gap++) {
    const stop = travelled.at(-1) * (gap / gaps);
    while (travelled[k] < stop) k++;
    const share = (stop - travelled[k - 1]) / (travelled[k] - travelled[k - 1]);
    dabs.push(stroke[k - 1].map((from, axis) => from + share * (stroke[k][axis] - from)));
  }
  return dabs;
}

/** Stand the drawing upright, and fit it into the square from 0 to 1. */
function framed(dabs) {
  const tiny = 1e-9; // a dot has no width, and a dash no height
  const [leaning, y] = columns(dabs).map((values) => {
    const mean = sum(values) / values.length;
    return values.map((value) => value - mean);
  });
  const slant = clamp(dot(leaning, y) / (dot(y, y) + tiny), -1, 1);
  const x = leaning.map((value, k) => value - slant * y[k]);
  const width = span(x) + tiny;
  const down = (1 - PEN) / Math.max(span(y), width / 2);
  const across = Math.min(STRETCH * down, (WIDEST - PEN) / width);
  const middle = (least(y) + most(y)) / 2;
  return x.map((value, k) => [0.5 + across * value, 0.5 + down * (y[k] - middle)]);
}

/** Return 64 pixels from 0 to 1. A stroke is a list of points [x, y], with y downwards. */
export function picture(strokes) {
  const spacing = (most(columns(strokes.flat()).map(span)) || 1) / DABS;
  const dabs = framed(strokes.flatMap((stroke) => along(stroke, spacing)));
  const pixels = new Array(64).fill(0);
  const side = FINE / 8;
  for (let row = 0; row < FINE; row++) {
    for (let column = 0; column < FINE; column++) {
      const [across, down] = [(column + 0.5) / FINE, (row + 0.5) / FINE];
      const distance = Math.sqrt(least(dabs.map(([x, y]) => (x - across) ** 2 + (y - down) ** 2)));
      const ink = clamp(0.5 + (PEN / 2 - distance) * FINE, 0, 1);
      pixels[8 * Math.floor(row / side) + Math.floor(column / side)] += ink / side ** 2;
    }
  }
  return pixels;
}
