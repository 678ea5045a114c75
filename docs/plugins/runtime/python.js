// The page's side of the worker that runs Python. Nothing loads until it is asked for.

const WORKER = new URL(`worker.js${new URL(import.meta.url).search}`, import.meta.url);

let worker = null;
const calls = []; // the worker answers them in order

/** Begin to load Python, ahead of the first call. */
export function startPython() {
  if (worker) return;
  worker = new Worker(WORKER, { type: "module" });
  worker.onerror = () => stopPython("Python did not load. Check your connection.");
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
    worker.postMessage({ target, details: JSON.stringify(details) });
    calls.push({ resolve, reject, onProgress, onOutput });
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
