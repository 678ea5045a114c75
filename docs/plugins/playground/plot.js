// Draws the large picture: classes or bands, regions, points, axes, and what the reader has lit or probed.

import { make } from "../theme/dom.js";
import { locate } from "../figures/cells.js";
import { space } from "../figures/space.js";
import { choice, lit, watchChoice } from "./choice.js";
import { look, on, scene, view } from "./engine.js";
import { bandColour, part, setAttribute, setText, unitColour } from "./page.js";

const MAX_DOTS = 40; // in a pattern
const AXIS_LETTERS = 32; // that fit along an axis
const SCALE_LETTERS = 26; // that fit along a surface's key
const percent = (place) => `${place / 20}%`;

export const swatch = (path, k) =>
  make(
    "svg",
    { viewBox: "0 0 2000 2000", class: "pg-swatch", "aria-hidden": "true" },
    make("path", { d: path, style: `fill: var(--class${k})` }),
  );

/** Return a surface's key: its bands in a row, with numbers at some of the levels between them. */
function colourScale(name, { shades, levels }) {
  const longest = Math.max(...levels.map((text) => text.length));
  const every = Math.ceil(((longest + 2) * shades.length) / SCALE_LETTERS);
  const band = (_, k) => {
    const level = k % every === Math.floor((every - 1) / 2) ? levels[k] : undefined;
    return make("i", { style: `background: var(--band${k})`, "data-level": level });
  };
  const label = `From ${levels[0]} to ${levels.at(-1)}, in ever stronger green`;
  return [
    make("span", { title: name }, name),
    make("div", { class: "pg-scale", role: "img", "aria-label": label }, ...shades.map(band)),
  ];
}

on("points", ({ points: { kind, marks, swatches, scale, ticks, labels, axes, held } }) => {
  part("app").dataset.task = kind;
  scale?.shades.forEach((shade, k) => {
    part("stage").style.setProperty(`--band${k}`, bandColour(shade));
  });
  const [markColour, fillColour] = scale ? ["band", "band"] : ["class", "fill"];
  part("marks").replaceChildren(
    ...marks.map(([kept, out], k) =>
      make(
        "g",
        { style: `color: var(--${markColour}${k})` },
        make("path", { d: kept }),
        make("path", { d: out }),
      ),
    ),
  );
  part("fills").replaceChildren(
    ...(scale?.shades ?? labels).map((_, k) =>
      make("path", { style: `fill: var(--${fillColour}${k})` }),
    ),
  );
  ["left", "top"].forEach((side, k) => {
    const crowded = ticks[k].some(([, text]) => text.length * ticks[k].length > AXIS_LETTERS);
    const shown = ticks[k].filter((_, i) => !crowded || i % 2 === 0);
    const tick = ([at, text]) => make("span", { style: `${side}: ${percent(at)}` }, text);
    part(`ticks${k}`).replaceChildren(...shown.map(tick));
    part(`ticks${k}`).dataset.long = ticks[k].some(([, text]) => text.length > 4);
    setText(part(`axis${k}`), axes[k]);
  });
  part("key").replaceChildren(
    ...(scale ? colourScale(axes[2], scale) : []),
    ...labels.map((label, k) => make("span", { title: label }, swatch(swatches[k], k), label)),
    ...(held ? [make("span", { class: "pg-hollow" }, swatch(held, 0), "held out")] : []),
  );
  if (kind === "curve" && view.solid) showSolid(false);
});

/** Return the lines along which the first layer bends. A sketch has no other region edges. */
function firstLayerCreases() {
  if (!scene.diagram.activations[0]?.endsWith("relu")) return "";
  return scene.lines.map((line) => (line ? `M${line.ends.join(" ")}` : "")).join("");
}

on("shapes", ({ shapes: { fills, cells, count, sketch, output, summary }, points }) => {
  fills.forEach((path, k) => {
    setAttribute(part("fills").children[k], "d", path);
  });
  setAttribute(part("edges"), "d", sketch ? firstLayerCreases() : cells);
  setAttribute(part("edges"), "stroke-width", count > 500 ? 0.35 : 0.8);
  setAttribute(part("output"), "d", output);
  setText(part("summary"), `${summary}. ${points.count}.`);
});

/** Light the chosen unit. One of the first layer has a straight line, with two handles. */
function drawLit() {
  const [target, found] = [lit(), lit() && scene.extras?.lit];
  const line = (unit) => (unit?.layer === 0 && scene.lines[unit.unit]) || null;
  part("plot").style.color = target ? unitColour(target.unit) : "";
  setAttribute(part("lit-off"), "d", found?.off ?? "");
  const path = line(target) ? `M${line(target).ends.join(" ")}` : (found?.edge ?? "");
  for (const name of ["lit-halo", "lit-edge"]) setAttribute(part(name), "d", path);
  for (const name of ["pivot", "knob"]) {
    const place = line(choice.chosen)?.[name];
    part(name).hidden = !place;
    if (!place) continue;
    const [left, top] = place.map(percent);
    Object.assign(part(name).style, { left, top, color: unitColour(choice.chosen.unit) });
  }
}

/** Return the loop, of those in a path, that holds a place. */
function cellAt(path, at) {
  const loops = path.match(/M[^z]*z/g);
  const corners = loops.map((loop) => loop.slice(1, -1).split(" ").map(Number));
  return loops[locate(corners, at)];
}

function drawProbe({ extras: { probe }, shapes: { cells } }) {
  const at = probe && view.at;
  setAttribute(part("cell"), "d", at && cells ? cellAt(cells, at) : "");
  setAttribute(part("dot"), "d", at ? `M${at.join(" ")}h0` : "");
  part("hint").toggleAttribute("hidden", Boolean(at));
  part("probe").toggleAttribute("hidden", !at);
  if (!at) return;
  const units = probe.pattern.flat();
  const count = `${units.filter(Boolean).length} of ${units.length} units on`;
  const dots = probe.pattern.map((layer) => layer.map((unit) => (unit ? "●" : "○")).join(""));
  setText(part("pattern"), units.length > MAX_DOTS ? count : dots.join(" "));
  setAttribute(part("pattern"), "aria-label", count);
  setText(part("affine"), probe.formula + (probe.label && `, so ${probe.label}`));
}

const drawSolid = space(part("faces"), [25, 35], part("solid"));

function showSolid(solid) {
  part("stage").dataset.solid = solid;
  part("flat-view").ariaPressed = !solid;
  part("solid-view").ariaPressed = solid;
  look({ solid, at: null });
}

part("flat-view").addEventListener("click", () => showSolid(false));
part("solid-view").addEventListener("click", () => showSolid(true));

watchChoice(drawLit);
on("extras", () => {
  drawLit();
  drawProbe(scene);
  const { solid } = scene.extras;
  if (solid) drawSolid(solid.faces);
  const turning = solid?.exact ? "Drag to turn it." : "Drag to turn it. Its faces are sampled.";
  setText(part("hint"), solid ? turning : "Point or tap to see the formula at a place.");
});
