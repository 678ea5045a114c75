// Brings a page's examples and exercises to life, each with the work that is kept for it.
// docs/about/browser.md gives the format of that work.

import { notePlaced } from "../work/footer.js";
import { readable } from "../work/records.js";
import { CODE_HERE, keys, remember, watch } from "../work/storage.js";
import { Block } from "./block.js";

const ALIKE = 0.5; // the share of words in common at which an example counts as reworded

const all = [];
for (const element of document.querySelectorAll(".runnable, .exercise, .highlight:has(.gp)")) {
  all.push(new Block(element, all, draw));
}
const blocks = all.filter((block) => block.runnable);

function draw() {
  for (const block of blocks) block.draw();
  notePlaced(blocks.map((block) => block.work.key));
}

/** Say how well kept work fits a block: 2 by its key, or else from 0 to 1 by its words. */
function fit(block, work) {
  if (work.key === block.key) return 2;
  if (block.exercise || work.key.startsWith(`${CODE_HERE}exercise `)) return 0;
  const [a, b] = [work, block].map(({ original }) => new Set(original.match(/[\w.]+/g)));
  return (2 * [...a].filter((word) => b.has(word)).length) / (a.size + b.size);
}

/** Give each block its kept work, the best fits first. The footer lists what is left over. */
function load() {
  const kept = keys(CODE_HERE).filter(readable);
  const left = new Set(kept.map((key) => ({ ...readable(key), key })));
  const pairs = blocks.flatMap((block) =>
    [...left].map((work) => ({ block, work, score: fit(block, work) })),
  );
  const likely = pairs.filter(({ score }) => score >= ALIKE).sort((a, b) => b.score - a.score);
  const found = new Map();
  for (const { block, work } of likely) {
    if (!found.has(block) && left.delete(work)) found.set(block, work);
  }
  for (const block of blocks) block.load(found.get(block));
  draw();
}

// Version 0 kept only the code, and only in the tab, under "address number original".
try {
  for (const [key, code] of Object.entries(sessionStorage)) {
    const [, page, number, original] = key.match(/^(\S+) (\d+) (.*)$/s) ?? [];
    if (page !== location.pathname) continue;
    const place = `${CODE_HERE}tab${number} ${original}`;
    if (code === original || remember(place, { original, code })) sessionStorage.removeItem(key);
  }
} catch {
  // The browser forbids storage.
}

load();
watch(CODE_HERE, load);
addEventListener("pageshow", load);
