// Fills the window with a figure: in a dialog over its page, or on a page of its own.

import { button, make } from "../theme/dom.js";

const GAP = 8; // between panels, in their own points

/** Move the elements into a dialog, which gives them back when it closes. */
export function enlarge(elements) {
  const opener = document.activeElement;
  const [top, bottom] = [elements[0], elements.findLast((each) => each.offsetHeight)].map((each) =>
    (each ?? elements[0]).getBoundingClientRect(),
  );
  const gap = make("div", { style: `height:${bottom.bottom - top.top}px` });
  const scrolled = scrollY;
  elements[0].before(gap);

  const fullScreen = button("Full screen", () =>
    document.fullscreenElement ? document.exitFullscreen() : screen.requestFullscreen(),
  );
  fullScreen.hidden = !document.fullscreenEnabled;
  const close = button("Close", () => dialog.close(), { autofocus: "" });
  const tools = make("div", { class: "tools" }, fullScreen, close);
  const screen = make("div", { class: "md-typeset projected" }, tools, ...elements);
  const dialog = make("dialog", { class: "enlarged", "aria-label": "The figure, enlarged" }, screen);
  screen.addEventListener("fullscreenchange", () => {
    fullScreen.textContent = document.fullscreenElement ? "Leave full screen" : "Full screen";
  });
  dialog.addEventListener("close", () => {
    gap.replaceWith(...elements);
    dialog.remove();
    scrollTo(0, scrolled);
    elements[0].scrollIntoView({ block: "nearest" });
    const enlargeButton = elements[0].querySelector(".extras button");
    (elements[0].contains(opener) ? opener : enlargeButton).focus({ preventScroll: true });
  });
  document.body.append(dialog);
  dialog.showModal();
  keepFitted(screen);
}

/** Fit the panels now, whenever the screen changes size, and at each "refit" event inside it. */
export function keepFitted(screen) {
  new ResizeObserver(() => fit(screen)).observe(screen, { box: "border-box" });
  screen.addEventListener("refit", () => fit(screen));
  document.fonts.ready.then(() => fit(screen));
}

/** Put the words under the panels or beside them, whichever leaves the panels larger. */
function fit(screen) {
  const panels = screen.querySelector(".panels");
  if (!panels?.offsetWidth) return screen.classList.remove("words-beside");
  const shown = [...panels.children].filter((panel) => panel.getClientRects().length);
  const sizes = shown.map((panel) => panel.viewBox.baseVal);
  panels.style.removeProperty("--room");
  const layouts = (screen.clientWidth > screen.clientHeight ? [false, true] : [false]).map((beside) => {
    screen.classList.toggle("words-beside", beside);
    const { offsetWidth: width, offsetHeight: height } = panels;
    return { beside, width, height, ...largest(sizes, width, height) };
  });
  const best = layouts.reduce((a, b) => (b.scale > 1.08 * a.scale ? b : a));
  screen.classList.toggle("words-beside", best.beside);
  panels.style.setProperty("--scale", `${best.scale}px`);
  panels.style.setProperty("--spare", `${(best.width - best.scale * best.across) / 2 - 1}px`);
  panels.style.setProperty("--room", `${best.height}px`); // so that a longer readout moves nothing
}

/** Try each number of panels to a row. Return the largest scale that fits, and its rows' width. */
function largest(sizes, width, height) {
  const arrangements = sizes.map((_, k) => {
    let [across, down] = [0, 0];
    for (let first = 0; first < sizes.length; first += k + 1) {
      const row = sizes.slice(first, first + k + 1);
      across = Math.max(across, row.reduce((sum, size) => sum + size.width + GAP, 0));
      down += Math.max(...row.map((size) => size.height));
    }
    return { scale: Math.min(width / across, height / down), across };
  });
  return arrangements.reduce((a, b) => (b.scale > a.scale ? b : a));
}
