// Keeps a reader's work on their device. A browser may forbid storage, so nothing here throws.

// One host can serve several sites, which then share its storage.
const SITE = `relusite ${new URL("../..", import.meta.url).pathname} `;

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
    return true;
  }, false);
}

export function recall(key) {
  return attempt(() => JSON.parse(localStorage.getItem(SITE + key)), null);
}

export function keys(prefix) {
  const all = attempt(() => Object.keys(localStorage), []);
  return all.filter((key) => key.startsWith(SITE + prefix)).map((key) => key.slice(SITE.length));
}

/** Call back with each key that another tab changes. */
export function watch(prefix, changed) {
  addEventListener("storage", ({ key }) => {
    if (key?.startsWith(SITE + prefix)) changed(key.slice(SITE.length));
  });
}
