// Brings a page's figures to life, and follows a link to one of them.

import { button } from "../theme/dom.js";
import { live } from "./live.js";

const query = new URLSearchParams(location.search);
const embedded = document.querySelector(".embedded");

/** Add Enlarge before a link to some elements, and have the link offer its other forms. */
export function addTools(link, elements, name) {
  const enlarge = async () => (await import("./enlarge.js")).enlarge(elements);
  link.parentNode.prepend(button("Enlarge", enlarge, { "aria-label": `Enlarge ${name}` }));
  link.setAttribute("role", "button");
  link.ariaExpanded = false;
  link.addEventListener("keydown", (event) => {
    if (event.key !== " ") return;
    event.preventDefault();
    link.click();
  });
  link.addEventListener("click", async (event) => {
    event.preventDefault();
    (await import("./sharing.js")).toggleLinks(link, elements[0]);
  });
}

/** Do what the page's address asks for these elements, if it names the first of them. */
export async function followAddress(elements) {
  const [target] = elements;
  if (target !== (embedded?.firstElementChild ?? document.getElementById(location.hash.slice(1)))) {
    return;
  }
  if (query.has("large") && !embedded && window.top !== window) {
    location.replace(`${target.id}.html${location.search}`); // in a frame, the figure stands alone
    return;
  }
  if (embedded) (await import("./enlarge.js")).keepFitted(embedded);
  else if (query.has("large")) (await import("./enlarge.js")).enlarge(elements);
  if (query.has("v")) (await import("./sharing.js")).applySetting(target, query);
}

// A figure that moves starts when it is near the screen, or when the keyboard reaches it.
const nearScreen = new IntersectionObserver(
  (entries) => {
    for (const entry of entries) if (entry.isIntersecting) live(entry.target);
  },
  { rootMargin: "400px" },
);

for (const figure of document.querySelectorAll("figure:has(.download)")) {
  const download = figure.querySelector(".download");
  addTools(figure.querySelector(".link"), [figure], figure.querySelector("figcaption strong").textContent);
  followAddress([figure]);
  if (!figure.querySelector(".slider, .live")) continue;
  nearScreen.observe(figure);
  figure.addEventListener("focusin", () => live(figure));
  download.addEventListener("click", async (event) => {
    event.preventDefault();
    (await import("./sharing.js")).saveAsShown(figure, download);
  });
}
