// Shows the keyframes of motion.py, and what lies between them.

import { blend, space } from "./space.js";

export function start({ panels, inputs: [input], readout }, { stages, texts }) {
  const draws = stages.map(({ view, turns }, k) => {
    const group = panels.querySelector(`[data-stage="${k}"]`);
    return space(group, view, turns && panels);
  });
  if (panels.tabIndex === 0) panels.ariaLabel += " Drag it, or use the arrow keys, to turn it.";
  return () => {
    const next = Math.ceil(input.valueAsNumber);
    stages.forEach(({ frames }, k) => {
      draws[k](blend(frames[next - 1], frames[next], 1 - (next - input.valueAsNumber)));
    });
    readout.textContent = texts[next];
  };
}
