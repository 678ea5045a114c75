// The search dialog. site.js imports this when it is first opened, and this imports Pagefind.
import { button, make } from "../theme/dom.js";

const SITE = new URL("../../", import.meta.url);
const MOST = { term: 3, course: 8, reference: 5 }; // results of each kind, in this order
const [SHORTEST_EXCERPT, LONGEST_EXCERPT] = [20, 60]; // words

const box = make("input", {
  type: "search",
  "aria-label": "Search",
  placeholder: "A word, such as kink",
  autocomplete: "off",
  enterkeyhint: "go",
  input: () => {
    latest = showResults();
  },
});
const status = make("p", { role: "status" });
const list = make("ol");
const dialog = make(
  "dialog",
  { id: "search", "aria-label": "Search", click: closeIfDone, keydown: onKey },
  make("form", { submit: followFirst }, box, button("Close", () => dialog.close())),
  status,
  list,
);
document.body.append(dialog);

let latest; // the search for what is in the box now
let engine;
let attempts = 0;

export function open() {
  dialog.showModal();
  box.select();
  loadPagefind().catch(() => {}); // a search says so, if it still cannot load
}

function loadPagefind() {
  // A browser remembers a failed import, so each attempt has an address of its own.
  engine ??= import(new URL(`pagefind/pagefind.js?${attempts++}`, SITE)).catch((error) => {
    engine = undefined;
    throw error;
  });
  return engine;
}

async function showResults() {
  const query = box.value.trim();
  let found = [];
  let message = "";
  list.ariaBusy = true;
  try {
    if (query) {
      const groups = await Promise.all(Object.keys(MOST).map((kind) => find(query, kind)));
      found = groups.flat();
      message = found.length ? `Best matches for “${query}”` : `Nothing matches “${query}”.`;
    }
  } catch {
    message = "Search could not load. Check your connection, and type again.";
  }
  if (query !== box.value.trim()) return;
  status.textContent = message;
  list.replaceChildren(...found.map(listItem));
  list.ariaBusy = false;
}

/** Return the best passages of one kind. A term must hold every word, and the shortest is best. */
async function find(query, kind) {
  const { results } = await (await loadPagefind()).search(query, { filters: { kind } });
  // Pagefind also matches a passage's address and page. `words` are the matches in its text.
  const needed = kind === "term" ? query.split(/\s+/).length : 1;
  const matches = results.filter((result) => result.words.length >= needed);
  if (kind !== "term") return Promise.all(matches.slice(0, MOST[kind]).map(({ data }) => data()));
  const terms = await Promise.all(matches.slice(0, 20).map(({ data }) => data()));
  const distance = ({ meta }) => Math.abs(meta.title.length - query.length);
  return terms.sort((a, b) => distance(a) - distance(b)).slice(0, MOST.term);
}

function listItem(passage) {
  const { url, page, title, definition } = passage.meta;
  const link = make(
    "a",
    { href: new URL(url, SITE) },
    make("b", {}, title),
    " ",
    make("small", {}, page === title ? "" : page),
    make("span", {}, ...(definition ? [definition] : excerpt(passage))),
  );
  return make("li", {}, link);
}

/** Return whole sentences, from the one with most matches. Pagefind's excerpt may cut a formula. */
function excerpt({ content, locations, meta }) {
  const words = content.split(/\s+/).map((text, k) => ({ text, found: locations.includes(k) }));
  const sentences = [[]];
  for (const word of words.slice(meta.title.split(" ").length)) {
    sentences.at(-1).push(word);
    if (/[.?]$/.test(word.text)) sentences.push([]);
  }
  const score = (sentence) => {
    const found = sentence.filter((word) => word.found).map((word) => word.text.toLowerCase());
    return new Set(found.map((text) => text.replace(/\W/g, ""))).size;
  };
  const best = sentences.reduce((a, b) => (score(b) > score(a) ? b : a));
  for (const next of sentences.slice(sentences.indexOf(best) + 1)) {
    if (best.length >= SHORTEST_EXCERPT) break;
    best.push(...next);
  }
  // A table has no full stops, so show the part of it that matches.
  const first = best.findIndex((word) => word.found);
  const start = first < LONGEST_EXCERPT ? 0 : first - 5;
  const shown = best.slice(start, start + LONGEST_EXCERPT);
  return [
    start > 0 ? "… " : "",
    ...shown.flatMap(({ text, found }) => [found ? make("mark", {}, text) : text, " "]),
    start + LONGEST_EXCERPT < best.length ? "…" : "",
  ];
}

async function followFirst(event) {
  event.preventDefault();
  await latest;
  list.querySelector("a")?.click();
}

/** Close before a result is followed, or at a click outside the box and its results. */
function closeIfDone({ target }) {
  if (target === dialog || target.closest("a")) dialog.close();
}

function onKey(event) {
  if (event.key === "Escape") dialog.close(); // a search box would only clear itself
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const stops = [box, ...list.querySelectorAll("a")];
  stops[stops.indexOf(document.activeElement) + step]?.focus();
}
