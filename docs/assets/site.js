// Loaded by every page. The rest is imported only where it is needed.

import * as caption from "./live/caption.js";
import * as controls from "./live/controls.js";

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

// The theme turns the page at these keys, so "0.5" typed outside a box would leave it.
document.addEventListener("keydown", (event) => {
  if (/^[np.,]$/.test(event.key)) event.stopPropagation();
});

// Whatever scrolls sideways must be reachable by keyboard.
const overflow = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
  }
});
addEventListener("load", () => {
  // By now the theme has wrapped the tables.
  for (const box of document.querySelectorAll("div.maths, .md-typeset__scrollwrap, pre > code")) {
    overflow.observe(box);
  }
});

if (document.querySelector(".runnable, .exercise")) import("./examples.js");
if (document.querySelector("#pg-app")) import("./playground/main.js");
