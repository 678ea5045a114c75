// Keeps the reader's work on the device. docs/reference/formats.md describes the records.
//
// Each piece of work has its own record on a shelf that all tabs share. A tab also has a record
// of what it shows, which may be a preset or a link that nobody has changed.

import { keys, recall, remember, watch } from "../work/storage.js";

const VERSION = 1;
const SHELF = "playground/work/";
const TAB = `relusite ${location.pathname} playground`;

// For each piece of work: its `key` on the shelf, and the `link` last seen there. Work that was
// opened from a record is `untouched` for as long as it has the link that it was `opened` with.
const places = new Map();
let current = null;

export const newName = () => Date.now().toString(36) + Math.random().toString(36).slice(2, 8);
const readable = (record) => record?.version === VERSION && typeof record.link === "string";

/** Return the records on the shelf, the latest first. */
export function shelf() {
  return keys(SHELF)
    .map((key) => ({ ...recall(key), work: key.slice(SHELF.length) }))
    .filter(readable)
    .sort((a, b) => b.time - a.time);
}

export const shelve = (work, record) => remember(SHELF + work, record);
export const isOpen = (work) => work === places.get(current?.work)?.key;

/** Return the details with which Python opens a record. */
export function opening({ work, link, behind, base = link }) {
  if (work && !places.has(work)) places.set(work, { key: work, link: base, untouched: true });
  return { text: link, work, behind };
}

/** Return the details that open a record from the shelf, whatever this tab once wrote there. */
export function fromShelf(record) {
  const work = newName();
  places.set(work, { key: record.work, link: record.link, untouched: true });
  return opening({ ...record, work });
}

/** Return what this tab showed last, or else the latest work of any tab. */
export function latest({ ownOnly = false } = {}) {
  let record = current;
  try {
    record ??= JSON.parse(sessionStorage.getItem(TAB));
    const link = sessionStorage.getItem(`${location.pathname} state`); // as release 0.1.0 kept it
    if (link) record ??= { version: VERSION, work: newName(), link, behind: 0 };
  } catch {
    // The browser forbids storage.
  }
  return readable(record) && (record.work || !ownOnly) ? record : shelf()[0];
}

/** Write a record on the shelf, unless that would add nothing. Say whether the work is safe. */
function store(place, record, returning) {
  const there = recall(SHELF + place.key);
  place.opened ??= record.link;
  place.untouched &&= record.link === place.opened && !record.behind;
  const same = there?.link === record.link && there.behind === record.behind;
  if (there && (place.untouched || same)) {
    if (same) place.link = record.link;
    if (returning) shelve(place.key, { ...there, time: Date.now() });
    return true;
  }
  // If another tab has written here, each of the two versions gets a record of its own.
  if (there && there.link !== place.link) place.key = newName();
  const safe = shelve(place.key, { ...record, time: Date.now() });
  if (safe) place.link = record.link;
  return safe;
}

/** Keep `{work, link, behind, title, about}`. Say whether the work is safe. */
export function keep(record) {
  const returning = current && current.work !== record.work; // which makes this the latest work
  current = { version: VERSION, ...record };
  const { work, ...rest } = current;
  const place = places.get(work) ?? { key: work };
  if (work) places.set(work, place);
  const safe = !work || store(place, rest, returning);
  try {
    sessionStorage.setItem(TAB, JSON.stringify({ ...current, work: place.key, base: place.link }));
  } catch {
    // A reload then opens the latest work on the shelf.
  }
  return safe;
}

/** Note that training has gone on past the kept link. Opening the record takes those steps. */
export function fallBehind(steps) {
  if (current) current.behind += steps;
}

function keepAgain() {
  if (current) keep(current);
}

addEventListener("pagehide", keepAgain);
document.addEventListener("visibilitychange", keepAgain);
watch(SHELF, (key) => {
  const place = places.get(current?.work);
  if (key === SHELF + place?.key && recall(key)?.link !== place.link) keepAgain();
});
