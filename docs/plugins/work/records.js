// Gathers the records of a reader's work, and joins two sets of them without losing any.
// docs/about/browser.md gives the formats.

import { CODE, keys, OTHER_ANSWERS, PLAYGROUND, PUZZLES, recall, replace } from "./storage.js";

const isText = (value) => typeof value === "string";
const isListOf = (value, fits) => Array.isArray(value) && value.every(fits);
const isAnswer = (value) =>
  Number.isFinite(value?.offset) && isListOf(value.rows, (row) => isListOf(row, Number.isFinite));
const ink = (answer) => answer.rows.flat().filter(Boolean).length; // for a puzzle of pixels
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** Return the values that are not null and not among `shown`, each once. */
function others(values, shown) {
  const all = [...shown, ...values];
  const isFirst = (value, k) => all.findIndex((each) => same(each, value)) === shown.length + k;
  return values.filter((value, k) => value != null && isFirst(value, k));
}

/** Return the code that Reset or another device has set aside, the latest last. */
export function versionsOf({ versions = [], undo }) {
  return others([...versions, undo], []);
}

// Each kind says whether a record `fits` its format, and can `join` one to what is kept here.
// `join` returns the records to write, and whether two versions had to be kept.
const KINDS = {
  [CODE]: {
    fits: ({ original, code, undo, solved, versions = [] }) =>
      isText(original) &&
      isListOf(versions, isText) &&
      [code, undo, solved].every((each) => each == null || isText(each)),
    join(key, theirs, ours) {
      const { original, code } = ours.code == null && theirs.code != null ? theirs : ours;
      const pair = [ours, theirs];
      const { solved, network } =
        pair.find((each) => each.network) ?? pair.find((each) => each.solved != null) ?? {};
      const own = versionsOf(ours);
      const spare = [...versionsOf(theirs), theirs.solved, theirs.code, ours.solved];
      const added = others(spare, [code, solved, ...own]);
      const joined = { original, code, solved, network, versions: [...added, ...own] };
      return [{ [key]: joined }, added.length > 0];
    },
  },
  [PUZZLES]: {
    fits: ({ answer, solved }) => isAnswer(answer) && (solved == null || isAnswer(solved)),
    join(key, theirs, ours) {
      const right = [ours.solved, theirs.solved].filter(Boolean);
      const [solved] = right.toSorted((a, b) => a.rows.length - b.rows.length || ink(a) - ink(b));
      const place = key.replace(PUZZLES, OTHER_ANSWERS);
      const own = readable(place)?.answers ?? [];
      const added = others([theirs.answer, ...right], [ours.answer, solved, ...own]);
      const spare = added.length ? { [place]: { answers: [...own, ...added] } } : {};
      return [{ ...spare, [key]: { ...ours, solved } }, added.length > 0];
    },
  },
  [OTHER_ANSWERS]: {
    fits: ({ answers }) => isListOf(answers, isAnswer),
    join: (key, theirs, ours) => [
      { [key]: { answers: others([...ours.answers, ...theirs.answers], []) } },
      false,
    ],
  },
  [PLAYGROUND]: {
    fits: ({ link }) => isText(link),
    isHere: ({ link, behind }) =>
      keys(PLAYGROUND)
        .map(recall)
        .some((here) => here?.link === link && here.behind === behind),
    join(key, theirs) {
      let number = 2;
      while (recall(key + number)) number += 1;
      return [{ [key + number]: theirs }, true];
    },
  },
};

const kindOf = (key) => Object.entries(KINDS).find(([prefix]) => key.startsWith(prefix))?.[1];
const fits = (key, record) => record != null && Boolean(kindOf(key)?.fits(record));

/** Return the record that is kept under a key, if it fits its format. */
export function readable(key) {
  const record = recall(key);
  return fits(key, record) ? record : null;
}

export const allKeys = () => Object.keys(KINDS).flatMap(keys).sort();

export const gather = (which) => Object.fromEntries(which.map((key) => [key, recall(key)]));

/**
 * Add records to those on this device. Count those that were `added`, `known` already, or kept
 * beside another version (`both`), and those left out as `damaged` or because storage is `full`.
 */
export function add(records) {
  const counts = { added: 0, known: 0, both: 0, damaged: 0, full: 0 };
  for (const [key, record] of Object.entries(records)) counts[addOne(key, record)] += 1;
  return counts;
}

function addOne(key, theirs) {
  if (!fits(key, theirs)) return "damaged";
  const [kind, ours] = [kindOf(key), readable(key)];
  if (kind.isHere?.(theirs) || same(ours, theirs)) return "known";
  const [joined, both] = ours ? kind.join(key, theirs, ours) : [{ [key]: theirs }, false];
  if (!Object.entries(joined).every(([place, record]) => replace(place, record))) return "full";
  return both ? "both" : "added";
}

/** Show one of a puzzle's other answers on its board. The one there is set aside in its turn. */
export function useAnswer(name, answer) {
  const work = readable(PUZZLES + name) ?? {};
  const answers = others([...readable(OTHER_ANSWERS + name).answers, work.answer], [answer]);
  const both = replace(OTHER_ANSWERS + name, { answers: [...answers, answer] });
  if (both && replace(PUZZLES + name, { ...work, answer })) {
    replace(OTHER_ANSWERS + name, answers.length ? { answers } : null);
  }
}
