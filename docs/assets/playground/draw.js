// Puts a scene from relusite.interactive.playground.scene on the page.

import { button, make } from "../dom.js";

export const part = (name) => document.getElementById(`pg-${name}`);

const colour = (unit) => `color: var(--unit${unit % 6})`;
let shape = ""; // the names that the editor and the units' pictures were built for
let built = { inputs: [], pictures: [], ranges: [], lines: [] };

function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function layerEditor(names, layer, act) {
  const sources = [...names[layer], "bias"];
  const hidden = layer < names.length - 2;
  const title = hidden ? `Layer ${layer + 1}` : "Output";
  const rows = names[layer + 1].map((name, unit) => {
    const cells = sources.map((from, source) => {
      const input = make("input", {
        type: "number",
        step: "any",
        "aria-label": from === "bias" ? `Bias of ${name}` : `Weight from ${from} to ${name}`,
        change: () => act("weight", { layer, unit, source, value: input.valueAsNumber }),
      });
      built.inputs.push(input);
      return make("label", {}, input, from);
    });
    return make("div", { class: "pg-unit" }, make("b", {}, name), make("div", {}, ...cells));
  });
  const resize = (label, change) =>
    button(label, () => act("units", { layer, change }), {
      id: `pg-units-${layer}-${change}`,
      "aria-label": `${label} in layer ${layer + 1}`,
    });
  const buttons = hidden ? [resize("Add a unit", 1), resize("Remove a unit", -1)] : [];
  return make(
    "section",
    {},
    make("div", { class: "tools" }, make("b", {}, title), ...buttons),
    ...rows,
  );
}

function unitPicture(name, unit) {
  const path = make("path");
  const range = make("span");
  built.pictures.push(path);
  built.ranges.push(range);
  const picture = make("svg", { viewBox: "0 0 2000 2000", style: colour(unit) }, path);
  picture.setAttribute("aria-hidden", "true");
  return make("div", {}, picture, make("b", {}, name), range);
}

function unitLine(name, unit) {
  const label = `Line of ${name}. Left and right arrows move it; up and down turn it.`;
  const parts = [make("path"), make("path", { class: "grip" }), make("circle", { r: 60 })];
  const attributes = { tabindex: 0, role: "button", "aria-label": label, "data-unit": unit };
  built.lines.push(make("g", { ...attributes, style: colour(unit) }, ...parts));
  return built.lines.at(-1);
}

function rebuild(names, act) {
  const focused = document.activeElement.id;
  const hidden = names.slice(1, -1);
  built = { inputs: [], pictures: [], ranges: [], lines: [] };
  part("editor").replaceChildren(...names.slice(1).map((_, k) => layerEditor(names, k, act)));
  part("units").replaceChildren(...hidden.flatMap((layer) => layer.map(unitPicture)));
  part("lines").replaceChildren(...(hidden[0] ?? []).map(unitLine));
  if (focused) document.getElementById(focused)?.focus();
}

function drawSetting(scene, act) {
  if (shape !== String(scene.names)) rebuild(scene.names, act);
  shape = String(scene.names);
  part("app").dataset.task = scene.classifies ? "classify" : "curve";
  if (part("preset").length === 1) {
    part("preset").append(...scene.presets.map((name) => make("option", {}, name)));
  }
  scene.points.forEach((path, k) => {
    part("points").children[k].setAttribute("d", path);
  });
  scene.labels.forEach((label, k) => {
    setText(part(`label${k}`), label);
    setText(part("class").options[k], label);
  });
  for (const name of ["rate", "noise", "seed"]) part(name).value = scene[name];
  const [x, y] = scene.axes.map((ends) => ends.join(" to "));
  setText(part("axes"), `x from ${x}, y from ${y}. ${scene.count}.`);
}

/** `everything` also resets the controls, and the weight that the reader is typing in. */
export function draw(scene, everything, act) {
  if (everything) drawSetting(scene, act);
  for (const name of ["inside", "edges", "output"]) part(name).setAttribute("d", scene[name]);
  for (const name of ["summary", "formula", "span"]) setText(part(name), scene[name]);
  setText(part("steps"), String(scene.steps));
  ["training", "validation"].forEach((name, k) => {
    part(`${name}-curve`).setAttribute("d", scene.curves[k]);
    setText(part(`${name}-loss`), scene.losses[k] ?? "–");
  });
  built.inputs.forEach((input, k) => {
    if (everything || input !== document.activeElement) input.value = scene.weights[k];
  });
  built.pictures.forEach((path, k) => {
    path.setAttribute("d", scene.units[k]);
    setText(built.ranges[k], scene.ranges[k]);
  });
  built.lines.forEach((group, k) => {
    const line = scene.lines[k];
    group.style.display = line ? "" : "none";
    if (!line) return;
    const [thin, grip, knob] = group.children;
    for (const path of [thin, grip]) path.setAttribute("d", line.path);
    knob.setAttribute("cx", line.knob[0]);
    knob.setAttribute("cy", line.knob[1]);
  });
  part("undo").disabled = !scene.canUndo;
}
