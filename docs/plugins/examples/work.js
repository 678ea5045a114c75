// Keeps each edit with its example. docs/about/browser.md gives the format.

import { keys, recall, remember, watch } from "../work/storage.js";

const ALL = "examples/1/"; // the number is the format's version
const path = location.pathname.slice(new URL("../..", import.meta.url).pathname.length);
const PAGE = `${ALL}${path.replace(/index\.html$/, "")} `;
const ALIKE = 0.5; // the share of words in common at which an example counts as reworded

/** An exercise is known by its name, and an example by its code and the twins above it. */
export function keyOf(exercise, original, twins) {
  return PAGE + (exercise ? `exercise ${exercise}` : `${twins} ${original}`);
}

function likeness(...texts) {
  const [a, b] = texts.map((text) => new Set(text.match(/[\w.]+/g)));
  return (2 * [...a].filter((word) => b.has(word)).length) / (a.size + b.size);
}

/**
 * Pair this page's stored work with its blocks: by key, and then the most alike first.
 * Return the work of each block, and the work that fits none.
 */
export function storedWork(blocks) {
  const all = keys(PAGE).map((key) => ({ ...recall(key), key }));
  const left = new Set(all.filter((work) => typeof work.original === "string"));
  const pairs = blocks.flatMap((block) =>
    [...left].map((work) => {
      const named = work.key.startsWith(`${PAGE}exercise `);
      const alike = named ? 0 : likeness(work.original, block.original);
      return { block, work, score: work.key === block.key ? 2 : alike };
    }),
  );
  const found = new Map();
  const likely = pairs.filter(({ score }) => score >= ALIKE).sort((a, b) => b.score - a.score);
  for (const { block, work } of likely) {
    if (!found.has(block) && left.delete(work)) found.set(block, work);
  }
  return [found, [...left].filter((work) => work.code)];
}

/** Store work under a block's own key, in place of the `old` key. Say whether that worked. */
export function store(key, work, old = key) {
  const { original, code, undo, solved } = work;
  const empty = code == null && undo == null && solved == null;
  const kept = remember(key, empty ? null : { original, code, undo, solved });
  if (kept && old !== key) remember(old, null);
  return kept;
}

export const anyWork = () => keys(ALL).length > 0;

/** Forget the work that has these keys, or that of every page. Return a way to undo it. */
export function forget(which = keys(ALL)) {
  const copies = which.map((key) => [key, recall(key)]);
  for (const key of which) remember(key, null);
  return () => {
    for (const [key, work] of copies) remember(key, recall(key) ?? work);
  };
}

/** Call back when another tab may have changed the work. */
export function watchWork(changed) {
  watch(ALL, changed);
  addEventListener("pageshow", changed);
}

// Version 0 kept only the code, and only in the tab, under "address number original".
try {
  for (const [key, code] of Object.entries(sessionStorage)) {
    const [, page, number, original] = key.match(/^(\S+) (\d+) (.*)$/s) ?? [];
    if (page !== location.pathname) continue;
    const place = keyOf("", original, `tab${number}`);
    if (code === original || store(place, { original, code })) sessionStorage.removeItem(key);
  }
} catch {
  // The browser forbids storage.
}
