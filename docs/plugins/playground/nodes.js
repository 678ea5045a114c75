// Places the diagram's nodes, and paints each one's small picture from Python's samples.

const LEAST_PITCH = 25; // pixels from one node to the next
const LEAST_COLUMN = 66;
const FOLDED_PITCH = 38;

/**
 * Return where each node goes. A layer that is too tall is folded: a few of its units show at a
 * time, above a pile that stands for the rest. `firsts` holds each column's first unit to show.
 */
export function layout(counts, firsts, room) {
  const margin = Math.min(64, room.width / 8);
  const margins = margin * (counts.at(-1) > 4 ? 2.8 : 2); // many outputs have their names beside them
  const width = Math.max(room.width, margins + LEAST_COLUMN * (counts.length - 1));
  const gap = (width - margins) / (counts.length - 1);
  const page = Math.floor(room.height / FOLDED_PITCH) - 1;
  const columns = counts.map((count, k) => {
    const folded = count * LEAST_PITCH > room.height;
    const first = folded && firsts[k] < count ? firsts[k] : 0;
    const shown = folded ? Math.min(page, count - first) : count;
    const pitch = Math.min(folded ? FOLDED_PITCH : 72, room.height / (folded ? page + 1 : count));
    const top = (room.height - pitch * (folded ? page : count - 1)) / 2;
    const [x, size] = [margin + k * gap, Math.round(Math.min(0.88 * pitch, 50, 0.6 * gap))];
    const nodes = Array.from({ length: shown }, (_, i) => ({
      unit: first + i,
      x,
      y: top + i * pitch,
      size,
    }));
    const pile = folded ? { x, y: top + page * pitch, size, first, next: first + shown } : null;
    return { x, nodes, pile };
  });
  return { width, margin, columns };
}

/** Return the path of the edge from one node to another. */
export function curve(from, to) {
  const [start, end] = [from.x + from.size / 2, to.x - to.size / 2];
  const middle = (start + end) / 2;
  return `M${start} ${from.y}C${middle} ${from.y} ${middle} ${to.y} ${end} ${to.y}`;
}

let colours = new Map();

export function forgetColours() {
  colours = new Map();
}

function colour(name) {
  if (!colours.has(name)) {
    const hex = getComputedStyle(document.body).getPropertyValue(`--${name}`).trim();
    const channels = [1, 3, 5].map((k) => Number.parseInt(hex.slice(k, k + 2), 16));
    colours.set(name, { hex, channels });
  }
  return colours.get(name);
}

// The square root makes the place where a ReLU unit comes on easy to see.
const OPACITY = Array.from({ length: 128 }, (_, size) => 225 * Math.sqrt(size / 127));

/** Shade a square by its samples: `above` is the colour of the positive ones. */
export function paintPlane(canvas, samples, side, above) {
  if (canvas.width !== side) canvas.width = canvas.height = side;
  const [positive, negative] = [colour(above).channels, colour("unit0").channels];
  const image = new ImageData(side, side);
  const { data } = image;
  for (let k = 0; k < samples.length; k++) {
    const channels = samples[k] > 0 ? positive : negative;
    data[4 * k] = channels[0];
    data[4 * k + 1] = channels[1];
    data[4 * k + 2] = channels[2];
    data[4 * k + 3] = OPACITY[Math.abs(samples[k])];
  }
  canvas.getContext("2d").putImageData(image, 0, 0);
}

/** Draw a graph of the samples, shaded down or up to 0. */
export function paintCurve(canvas, samples) {
  canvas.width = canvas.height = 96;
  const context = canvas.getContext("2d");
  const step = 96 / (samples.length - 1);
  samples.forEach((value, k) => {
    context.lineTo(k * step, 48 - value / 3);
  });
  Object.assign(context, { strokeStyle: colour("ink").hex, lineWidth: 4, lineJoin: "round" });
  context.stroke();
  context.lineTo(96, 48);
  context.lineTo(0, 48);
  context.clip();
  context.globalAlpha = 0.4;
  ["unit1", "unit0"].forEach((name, k) => {
    context.fillStyle = colour(name).hex;
    context.fillRect(0, 48 * k, 96, 48);
  });
}
