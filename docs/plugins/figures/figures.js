// Brings a page's figures to life.

import * as caption from "./caption.js";
import * as controls from "./controls.js";

// A figure that moves starts when it is near the screen, or when one of its sliders is reached.
const waiting = new Set(document.querySelectorAll(".slider"));
const wake = (slider) => waiting.delete(slider) && controls.start(slider);
const nearScreen = new IntersectionObserver(
  (entries) => {
    for (const entry of entries) if (entry.isIntersecting) wake(entry.target.querySelector(".slider"));
  },
  { rootMargin: "400px" },
);
for (const slider of waiting) {
  nearScreen.observe(slider.closest("figure"));
  slider.addEventListener("focusin", () => wake(slider));
}
for (const figure of document.querySelectorAll("figure:has(.download)")) caption.start(figure);
