// What a caption offers: the figure enlarged, and the figure as a file.

import { button, make } from "../theme/dom.js";

/** Fill the window with the figure, in a dialog that gives it back when it closes. */
function enlarge(figure, closable = true) {
  const gap = make("div", { style: `height:${figure.offsetHeight}px` });
  const dialog = make("dialog", { class: "enlarged", "aria-label": "The figure, enlarged" });
  const opener = document.activeElement;
  figure.replaceWith(gap);
  gap.append(dialog);
  const tools = [
    button("Full screen", () => figure.parentNode.requestFullscreen(), {
      hidden: document.fullscreenEnabled ? null : "",
    }),
    button("Close", () => dialog.close(), { hidden: closable ? null : "" }),
  ];
  dialog.append(make("div", {}, make("div", { class: "tools" }, ...tools), figure));
  dialog.addEventListener("close", () => {
    gap.replaceWith(figure);
    opener.focus();
  });
  dialog.addEventListener("keydown", (event) => {
    event.stopPropagation(); // the theme would open its search behind the dialog
    if (event.key === "Escape" && !closable) event.preventDefault();
  });
  dialog.showModal();
}

/** Save a figure that moves as it is now, in the frame and light colours of its still file. */
async function save(figure, link) {
  const parser = new DOMParser();
  const file = parser.parseFromString(await (await fetch(link.href)).text(), "image/svg+xml");
  const places = file.querySelectorAll(":root > svg");
  figure.querySelectorAll(".panels > svg").forEach((panel, k) => {
    places[k].replaceChildren(...panel.cloneNode(true).children);
  });
  const light = getComputedStyle(document.documentElement);
  const text = new XMLSerializer()
    .serializeToString(file)
    .replace(/var\((--\w+)\)/g, (_, name) => light.getPropertyValue(name));
  const href = URL.createObjectURL(new Blob([text], { type: "image/svg+xml" }));
  make("a", { href, download: link.pathname.split("/").pop() }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function start(figure) {
  const link = figure.querySelector(".download");
  const title = figure.querySelector("figcaption strong").textContent;
  link.before(button("Enlarge", () => enlarge(figure), { "aria-label": `Enlarge ${title}` }));
  link.addEventListener("click", (event) => {
    if (!figure.querySelector(".slider")) return;
    event.preventDefault();
    save(figure, link);
  });
  if (location.search === "?large" && location.hash === `#${figure.id}`) {
    enlarge(figure, window.top === window);
  }
}
