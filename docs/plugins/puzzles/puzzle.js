// Starts a page's puzzles, and follows links to them.

import { make } from "../theme/dom.js";
import { Board, nameOf, puzzleOf } from "./board.js";
import { readLink } from "./links.js";
import { isAllowed } from "./network.js";

export const sections = [...document.querySelectorAll(".puzzle")];
const boards = new Map();
const notice = make("p", { class: "puzzle-notice", role: "alert" });

function warn(section, message) {
  notice.textContent = message;
  section.prepend(notice);
}

/** Return a puzzle's board, or null if its script could not be fetched. */
export function start(section) {
  if (!boards.has(section)) {
    const puzzle = puzzleOf(section);
    const board = import(`./${puzzle.kind === "fit" ? "ramps" : puzzle.kind}.js`).then(
      (kind) => new Board(section, puzzle, kind),
      () => warn(section, "This puzzle did not load. Check your connection, and reload the page."),
    );
    boards.set(section, board);
  }
  return boards.get(section);
}

/**
 * Act on the address, now and whenever it changes. `reveal` gets the section that the address
 * names, if any, and returns the one on show.
 */
export function followLinks(reveal) {
  async function follow() {
    const link = readLink(location.hash);
    const named = sections.find((each) =>
      link ? nameOf(each) === link.name : `#${each.id}` === location.hash,
    );
    const section = reveal(named);
    notice.remove();
    if (!link) return;
    const board = await start(section);
    if (link.fault) warn(section, link.fault);
    else if (!named) warn(section, `This page has no puzzle called “${link.name.slice(0, 40)}”.`);
    else if (!("answer" in link)) board?.stopWatching();
    else if (isAllowed(puzzleOf(section), link.answer))
      board?.watch(link.answer, "This answer came with the link.", "Try it myself");
    else warn(section, "The answer in this link does not fit the puzzle.");
    section.scrollIntoView({ block: "nearest" });
  }
  addEventListener("hashchange", follow);
  follow();
}

if (!document.querySelector(".game")) {
  sections.forEach(start);
  followLinks((named) => named ?? sections[0]);
}
