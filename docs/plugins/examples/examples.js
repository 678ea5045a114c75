// Brings a page's examples and exercises to life, and shows the work that is kept for them.

import { button, make } from "../theme/dom.js";
import { Block, copyButton } from "./block.js";
import { anyWork, forget, storedWork, watchWork } from "./work.js";

const all = [];
for (const element of document.querySelectorAll(".runnable, .exercise, .highlight:has(.gp)")) {
  all.push(new Block(element, all, draw));
}
const blocks = all.filter((block) => block.runnable);

let undoClear = null;
const strays = make("div");
const status = make("span");
const clear = button("", (event) => event.detail < 2 && clearOrUndo());
const footer = make("div", { class: "tools" }, status, clear);
document.querySelector("article").append(make("div", { class: "kept" }, strays, footer));

function clearOrUndo(which) {
  if (undoClear && !which) undoClear = undoClear();
  else undoClear = forget(which);
  load();
}

/** Work whose example has left the page is still the reader's. */
function stray({ key, code }) {
  const remove = button("Delete", () => clearOrUndo([key]));
  return make(
    "div",
    { class: "stray" },
    make("p", {}, "You wrote this in an example that is no longer on this page."),
    make("pre", {}, make("code", {}, code)),
    make("div", { class: "tools" }, copyButton(() => code), remove),
  );
}

function draw() {
  for (const block of blocks) block.draw();
  footer.hidden = !(undoClear || anyWork());
  status.textContent = undoClear ? "Cleared." : "Your edits and answers are kept on this device.";
  clear.textContent = undoClear ? "Undo" : "Clear them on every page";
}

function load() {
  const [found, left] = storedWork(blocks);
  for (const block of blocks) block.load(found.get(block));
  strays.replaceChildren(...left.map(stray));
  draw();
}

load();
watchWork(load);
