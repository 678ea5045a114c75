// Links each unit's symbol to the unit in the figures: pointing at either lights both.
// symbols.py marks the symbols. In a figure, a unit is whatever is drawn in its colour.

import { make } from "../theme/dom.js";

const COLOURS = 6;

/** Return text as nodes, in which symbols such as h₁ are marked. */
export function withSymbols(text) {
  return text.split(/((?<!\p{L})h[₀-₉]+)/u).map((part, k) => {
    if (k % 2 === 0) return part;
    const number = Number(part.slice(1).normalize("NFKC"));
    return make("span", { "data-unit": ((number - 1) % COLOURS) + 1 }, part);
  });
}

function unitAt(element) {
  const symbol = element.closest("[data-unit]");
  if (symbol) return Number(symbol.dataset.unit);
  const colour = element.closest(".panels [style*='--unit']")?.getAttribute("style");
  return colour ? Number(colour.match(/--unit(\d)/)[1]) + 1 : null;
}

// Figures are redrawn as they move, so the lighting is a style rule, which outlasts their parts.
const lighting = document.head.appendChild(make("style"));

function rules(unit) {
  const drawn = `[style*="--unit${unit - 1})"]`;
  return `@media screen {
    [data-unit="${unit}"] {
      background: color-mix(in srgb, var(--unit) 16%, transparent);
      box-shadow: 0 0 0 0.12em color-mix(in srgb, var(--unit) 16%, transparent);
    }
    .panels ${drawn} { filter: drop-shadow(0 0 2px var(--unit${unit - 1})) }
    .panels [data-stage] ${drawn} { filter: drop-shadow(0 0 24px var(--unit${unit - 1})) }
    .panels:has(${drawn}) [style*="--unit"]:not(${drawn}) { opacity: 0.25 }
  }`;
}

function light({ target }) {
  const unit = unitAt(target);
  const named = unit && document.querySelector(`[data-unit="${unit}"]`);
  const text = named ? rules(unit) : "";
  if (lighting.textContent !== text) lighting.textContent = text;
}

// A finger points by tapping. Its mere touch may be the start of a scroll.
document.addEventListener("click", light);
document.addEventListener("pointerover", (event) => {
  if (event.pointerType !== "touch" && !event.buttons) light(event);
});
