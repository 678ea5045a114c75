// Lists kept work: all of it, or the part for which a page no longer has a place.

import { button, make } from "../theme/dom.js";
import { copyButton } from "./clipboard.js";
import { isSolved, pages } from "./progress.js";
import { readable, useAnswer, versionsOf } from "./records.js";
import { CODE, keys, OTHER_ANSWERS, PLAYGROUND, ROOT } from "./storage.js";

/** Show every version of the code that a record holds. */
function codeCard(key, title, forget) {
  const work = readable(key);
  if (!work) return [];
  const texts = new Set([work.code, work.solved, ...versionsOf(work).reverse()]);
  const listings = [...texts].filter(Boolean).map((text) => {
    let label = text === work.code ? "Your code" : "Set aside";
    if (text === work.solved) label = "Solved ✓";
    const tools = [copyButton(() => text), make("span", { class: "label" }, label)];
    return make(
      "div",
      { class: "highlight" },
      make("pre", {}, make("code", { tabindex: 0 }, text)),
      make("div", { class: "tools" }, ...tools),
    );
  });
  return card(title, () => forget([key]), ...listings);
}

function answersCard(key, forget) {
  const name = key.slice(OTHER_ANSWERS.length);
  const answers = readable(key)?.answers ?? [];
  const swaps = answers.map((answer, k) =>
    button(`Swap in answer ${k + 1}`, () => {
      useAnswer(name, answer);
      const board = document.getElementById(`puzzle-${name}`);
      board?.scrollIntoView();
    }),
  );
  const title = `A file that you opened had other answers to the puzzle “${name}”.`;
  return card(title, () => forget([key]), make("div", { class: "tools" }, ...swaps));
}

function card(title, remove, ...content) {
  const heading = [make("span", {}, title), button("Delete", remove)];
  return make("div", { class: "stray" }, make("div", { class: "tools" }, ...heading), ...content);
}

export function listStrays(which, forget) {
  const title = "You wrote this in an example or exercise that is no longer on this page.";
  return which.flatMap((key) =>
    key.startsWith(CODE) ? codeCard(key, title, forget) : answersCard(key, forget),
  );
}

function taskItem(page, task) {
  const { kind, name } = task;
  const solved = isSolved(page, task);
  const href = new URL(`${page}#${kind}-${name}`, ROOT);
  const label = solved ? `✓ ${task.title}` : task.title;
  const item = make("li", { class: solved ? "solved" : null }, make("a", { href }, label));
  if (solved && kind === "exercise" && !readable(`${CODE}${page} exercise ${name}`)?.network) {
    item.append(" (press Check again before you hand it in)");
  }
  return item;
}

/** Return a section for each page that has tasks or code, even one that has left the site. */
export async function listAll(forget) {
  const all = new Map(Object.entries(await pages()));
  const pageOf = (key) => key.slice(CODE.length).split(" ")[0];
  const withCode = new Set(keys(CODE).map(pageOf));
  const sections = [...new Set([...all.keys(), ...withCode])].flatMap((page) => {
    const { title = page || "Home", tasks = [] } = all.get(page) ?? {};
    if (!tasks.length && !withCode.has(page)) return [];
    const cards = keys(`${CODE}${page} `).flatMap((key) => {
      const [, exercise] = key.match(/^\S* exercise (.*)/) ?? [];
      return codeCard(key, exercise ? `The exercise “${exercise}”` : "An example", forget);
    });
    const spare = keys(OTHER_ANSWERS).filter((key) =>
      tasks.some(({ name }) => key === OTHER_ANSWERS + name),
    );
    return [
      make("h3", {}, title),
      make("ul", { class: "tasks" }, ...tasks.map((task) => taskItem(page, task))),
      ...cards,
      ...spare.map((key) => answersCard(key, forget)),
    ];
  });
  const count = keys(PLAYGROUND).length;
  const link = make("a", { href: new URL("playground/", ROOT) }, "the playground");
  const playground = make("p", {}, `Pieces of work under Task in `, link, `: ${count}.`);
  return [...sections, make("h3", {}, "Playground"), playground];
}
