// Which unit or edge the reader has chosen, and which one they point at. A unit is
// {layer, unit}, with layer 0 the first after the inputs. An edge also has a `source`.

import { look, on } from "./engine.js";

export const choice = { chosen: null, pointed: null };
const watchers = [];

/** Return the unit or edge to light up. */
export const lit = () => choice.pointed ?? choice.chosen;

export const same = (a, b) => ["layer", "unit", "source"].every((key) => a?.[key] === b?.[key]);

export function watchChoice(changed) {
  watchers.push(changed);
}

function set(kind, target) {
  if (same(choice[kind], target)) return;
  choice[kind] = target;
  look({ lit: lit() && [lit().layer, lit().unit] });
  for (const changed of watchers) changed();
}

export const choose = (target) => set("chosen", target);
export const point = (target) => set("pointed", target);

let shape = "";
on("diagram", ({ diagram }) => {
  if (shape === String(diagram.names)) return;
  shape = String(diagram.names);
  Object.assign(choice, { chosen: null, pointed: null });
  look({ lit: null });
  for (const changed of watchers) changed();
});
