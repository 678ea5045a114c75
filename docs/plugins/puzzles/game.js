// Shows a page's puzzles as levels, one at a time, with a picker.

import { button, make } from "../theme/dom.js";
import { PUZZLES, recall, watch } from "../work/storage.js";
import { nameOf, puzzleOf, size } from "./board.js";
import { isAllowed } from "./network.js";
import { followLinks, sections, start } from "./puzzle.js";

const NARROW = 600; // on a screen narrower than this, a level needs its whole height
const game = document.querySelector(".game");
const puzzles = sections.map(puzzleOf);
let current = -1;

/** Return 0 for a level that is not solved, 1 for one that is, and 2 for one at par or under. */
function grade(level) {
  const [puzzle, solved] = [puzzles[level], recall(PUZZLES + nameOf(sections[level]))?.solved];
  if (!isAllowed(puzzle, solved)) return 0;
  return size(puzzle, solved) <= size(puzzle, puzzle.solution) ? 2 : 1;
}

function go(level) {
  if (level !== current) history.pushState(null, "", `#${sections[level].id}`);
  show(level);
  const { top } = game.getBoundingClientRect();
  if (top < 0 || innerWidth < NARROW) game.scrollIntoView();
  sections[level].focus({ preventScroll: true });
}

const tiles = sections.map((section, level) => {
  const still = section.querySelector("svg");
  const picture = make("svg", { viewBox: still.getAttribute("viewBox"), "aria-hidden": true });
  picture.append(still.querySelector(".marks").cloneNode(true));
  function click(event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(level);
  }
  section.tabIndex = -1;
  return make(
    "a",
    { href: `#${section.id}`, click },
    picture,
    `${level + 1}. ${section.dataset.title}`,
    make("i"),
  );
});
const picker = make("div", { class: "level-tiles", hidden: "" }, ...tiles);
const previous = button("‹", () => go(current - 1), { "aria-label": "Previous level" });
const next = button("›", () => go(current + 1), { "aria-label": "Next level" });
const opener = button("", () => openPicker(picker.hidden));
const onward = button("", () => (current + 1 < sections.length ? go(current + 1) : showAll()), {
  class: "primary",
});
const onwardRow = make("div", { class: "tools" }, onward);
game.append(make("div", { class: "tools" }, previous, opener, next), picker);

function openPicker(open) {
  picker.hidden = !open;
  opener.ariaExpanded = open;
}

function showAll() {
  openPicker(true);
  opener.focus();
}

function drawProgress() {
  const grades = sections.map((_, level) => grade(level));
  for (const [level, tile] of tiles.entries()) {
    tile.lastChild.textContent = ["", "✓ Solved", "★ Par"][grades[level]];
    tile.ariaCurrent = level === current;
  }
  const solved = grades.filter(Boolean).length;
  opener.replaceChildren(
    `Level ${current + 1} of ${sections.length}`,
    make("span", {}, ` · ${solved} solved`),
  );
}

async function show(level) {
  current = level;
  for (const [k, section] of sections.entries()) section.classList.toggle("current", k === level);
  previous.disabled = level === 0;
  next.disabled = level === sections.length - 1;
  onward.textContent = next.disabled ? "See all the levels" : "Next level";
  openPicker(false);
  drawProgress();
  const board = await start(sections[level]);
  if (level === current) board?.parts.success.append(onwardRow);
}

document.addEventListener("answer", drawProgress);
watch(PUZZLES, drawProgress);

const firstUnsolved = Math.max(
  sections.findIndex((_, level) => !grade(level)),
  0,
);
followLinks((named) => {
  if (named) show(sections.indexOf(named));
  else if (current < 0 || !location.hash) show(firstUnsolved);
  return sections[current];
});
