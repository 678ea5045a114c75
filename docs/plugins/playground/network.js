// The controls above the diagram: the activation, and the number of layers.

import "./diagram.js";
import { act, on } from "./engine.js";
import { part, setAttribute, setText } from "./page.js";

const kinds = [...part("activations").querySelectorAll("button")];

for (const kind of kinds)
  kind.addEventListener("click", () => {
    if (kind.ariaPressed !== "true") act("activation", { name: kind.value });
  });
part("add-layer").addEventListener("click", () => act("add_layer"));
part("remove-layer").addEventListener("click", () => act("remove_layer"));

on("diagram", ({ diagram: { activations } }) => {
  setText(part("layers"), String(activations.length));
  for (const kind of kinds) {
    const used = activations.length > 0 && activations.every((name) => name === kind.value);
    setAttribute(kind, "aria-pressed", used);
    kind.disabled = !activations.length;
  }
});
