// The page's side of the worker that runs Python. Nothing loads until it is asked for.

const WORKER = new URL(`worker.js${new URL(import.meta.url).search}`, import.meta.url);
const NOT_LOADED = "Python did not load. Check your connection.";

let worker = null;
const calls = []; // the worker answers them in order

/** Begin to load Python, ahead of the first call. */
export function startPython() {
  if (!worker) start(WORKER);
}

/** The worker's script did not load. Try the copy that an earlier start has kept. */
async function startOffline(failed) {
  const copy = await self.caches?.match(WORKER).catch(() => null);
  const script = copy && URL.createObjectURL(await copy.blob());
  if (worker !== failed) return;
  if (script) start(script);
  else stopPython(NOT_LOADED);
}

function start(script) {
  worker?.terminate();
  worker = new Worker(script, { type: "module", name: WORKER.href });
  for (const { message } of calls) worker.postMessage(message);
  worker.onerror = (event) => {
    const neverRan = !(event instanceof ErrorEvent);
    if (neverRan && script === WORKER) startOffline(worker);
    else stopPython(NOT_LOADED);
  };
  worker.onmessage = ({ data }) => {
    if (data.failure) stopPython(data.failure);
    else if (data.progress) calls[0]?.onProgress(data.progress);
    else if (data.output) calls[0]?.onOutput(JSON.parse(data.output));
    else if (data.error) calls.shift().reject(new Error(data.error));
    else calls.shift().resolve(JSON.parse(data.reply));
  };
}

/**
 * Call "console" or "playground" in the worker, and return a promise of the answer.
 * `onProgress` gets text while Python loads, and `onOutput` gets what the console shows.
 * A failure rejects with a message for the reader. If the error is `lost`, the worker has ended.
 */
export function callPython(target, details, onProgress = () => {}, onOutput = () => {}) {
  startPython();
  return new Promise((resolve, reject) => {
    const message = { target, details: JSON.stringify(details) };
    worker.postMessage(message);
    calls.push({ message, resolve, reject, onProgress, onOutput });
  });
}

/** End the worker, whatever it is doing. The next call starts a new one. */
export function stopPython(failure) {
  if (worker) worker.onmessage = worker.onerror = null;
  worker?.terminate();
  worker = null;
  const error = Object.assign(new Error(failure ?? "Stopped."), { lost: true, failed: !!failure });
  for (const { reject } of calls.splice(0)) reject(error);
}
