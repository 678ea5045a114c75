// Keeps a reader's work on their device. A browser may forbid storage, so nothing here throws.

export const ROOT = new URL("../..", import.meta.url);
// One host can serve several sites, which then share its storage.
const SITE = `relusite ${ROOT.pathname} `;

// The start of each kind of key. The number is its format's version.
export const CODE = "examples/1/";
export const PUZZLES = "puzzles/1/";
export const OTHER_ANSWERS = "other-answers/1/";
export const PLAYGROUND = "playground/work/";

/** This page's address within the site, and the start of the keys of its code. */
export const PAGE = location.pathname.slice(ROOT.pathname.length).replace(/index\.html$/, "");
export const CODE_HERE = `${CODE}${PAGE} `;

const written = new EventTarget();
let asked = false; // whether this page has asked for persistent storage

function attempt(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

/** Keep a value as JSON, or forget it if it is null. Say whether that worked. */
export function remember(key, value) {
  return attempt(() => {
    if (value === null) localStorage.removeItem(SITE + key);
    else localStorage.setItem(SITE + key, JSON.stringify(value));
    if (!asked && value !== null) {
      asked = true;
      navigator.storage?.persist?.().catch(() => {});
    }
    written.dispatchEvent(new Event("change"));
    return true;
  }, false);
}

/** Like `remember`, for a key that some other script shows. Its `watch` is called. */
export function replace(key, value) {
  const kept = remember(key, value);
  if (kept) dispatchEvent(new StorageEvent("storage", { key: SITE + key }));
  return kept;
}

export function recall(key) {
  return attempt(() => JSON.parse(localStorage.getItem(SITE + key)), null);
}

export function keys(prefix) {
  const all = attempt(() => Object.keys(localStorage), []);
  return all.filter((key) => key.startsWith(SITE + prefix)).map((key) => key.slice(SITE.length));
}

/** Call back with each key that another tab, or `replace`, changes. */
export function watch(prefix, changed) {
  addEventListener("storage", ({ key }) => {
    if (key?.startsWith(SITE + prefix)) changed(key.slice(SITE.length));
  });
}

/** Call `draw` soon, and again after any work changes. Many changes at once make one call. */
export function follow(draw) {
  let waiting = false;
  function soon() {
    if (waiting) return;
    waiting = true;
    queueMicrotask(() => {
      waiting = false;
      draw();
    });
  }
  written.addEventListener("change", soon);
  addEventListener("pageshow", soon);
  watch("", soon);
  soon();
}
