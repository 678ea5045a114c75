// The row of ways to take a puzzle elsewhere.

import { button, make } from "../theme/dom.js";
import { playgroundLink, puzzleLink, python } from "./links.js";

export function shareRow(board) {
  const status = make("span", { role: "status" });

  async function copy(text, done) {
    try {
      await navigator.clipboard.writeText(text);
      status.replaceChildren(done);
    } catch {
      const field = make("textarea", { readonly: "", "aria-label": "Text to copy", rows: 3 }, text);
      status.replaceChildren("The browser did not allow copying. Copy it from here.", field);
      field.select();
    }
  }

  /** Offer a link to a phone's share sheet, or else copy it. */
  function send(url, text, done) {
    if (!navigator.share || !matchMedia("(pointer: coarse)").matches) return copy(url, done);
    return navigator
      .share({ text, url })
      .catch((error) => error.name === "AbortError" || copy(url, done));
  }

  const layers = () => board.kind.layers(board.puzzle, board.shown);
  const challenge = () =>
    send(
      puzzleLink(board.name),
      `Can you solve “${board.title}”?`,
      "Link copied. It gives nothing away.",
    );
  const showOff = () =>
    send(
      puzzleLink(board.name, board.answer),
      `My answer to “${board.title}”`,
      "Link copied, with your answer.",
    );
  const copyPython = () =>
    copy(board.view.python?.(board.shown) ?? python(layers()), "Python copied.");
  const playground = board.view.playground ? make("a", {}, "Open in the playground") : "";
  let latest = null;

  return {
    element: make(
      "div",
      { class: "tools puzzle-share" },
      button("Challenge a friend", challenge),
      button("Share my answer", showOff),
      playground,
      button("Copy as Python", copyPython),
      status,
    ),
    async update() {
      status.replaceChildren();
      if (!playground) return;
      const link = playgroundLink(board.title, board.view.playground, layers());
      latest = link;
      const address = await link;
      if (latest === link) playground.href = address;
    },
  };
}
