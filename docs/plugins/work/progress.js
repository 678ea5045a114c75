// Loaded by every page. Shows in the navigation what is solved, and adds the footer for work.

import { make } from "../theme/dom.js";
import { CODE, CODE_HERE, follow, keys, PUZZLES, ROOT, recall } from "./storage.js";

let fetching = null;

/** Return each page's title, puzzles and exercises, by its address. tasks.py writes them. */
export function pages() {
  fetching ??= fetch(new URL("tasks.json", ROOT))
    .then((response) => response.json())
    .catch(() => ({}));
  return fetching;
}

export function isSolved(page, { kind, name }) {
  const key = kind === "puzzle" ? PUZZLES + name : `${CODE}${page} exercise ${name}`;
  return recall(key)?.solved != null;
}

async function markLinks() {
  if (!fetching && !keys(PUZZLES).length && !keys(CODE).length) return;
  const all = await pages();
  for (const link of document.querySelectorAll("a[data-page]")) {
    const { page } = link.dataset;
    const tasks = all[page]?.tasks ?? [];
    const solved = tasks.filter((task) => isSolved(page, task)).length;
    link.classList.toggle("solved", solved > 0 && solved === tasks.length);
    const mark = link.querySelector(".progress");
    if (!mark) continue;
    mark.textContent = solved ? `${solved}/${tasks.length}` : "";
    if (solved) mark.append(make("span", { class: "visually-hidden" }, " solved"));
  }
}

follow(markLinks);

const WORK = ".runnable, .exercise, .puzzle:not(.sheet *), #pg-app, #all-work";
if (document.querySelector(WORK) || keys(CODE_HERE).length) import("./footer.js");
