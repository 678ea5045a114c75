// Paints a node's small picture from the samples in docs.plugins.playground.diagram.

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
