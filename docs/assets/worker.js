// Runs the relusite package on Pyodide, away from the page's thread.

const RUNTIME = new URL("../runtime/", import.meta.url);
const ENTRY_POINTS = `
import json
from relusite.interactive.console import run
from relusite.interactive.playground.session import Session

targets = {"console": run, "playground": Session().act}
lambda target, details: json.dumps(targets[target](**json.loads(details)), allow_nan=False)
`;

const lastLine = (error) => error.message.trim().split("\n").pop();

function failToLoad(error) {
  postMessage({ failure: `Python did not load (${lastLine(error)}). Check your connection.` });
}

/** Count the bytes that arrive. Pyodide waits for ever on a failed download, so report that too. */
function watchDownloads() {
  const plainFetch = self.fetch;
  let loaded = 0;
  async function count(response) {
    const reader = response.body.getReader();
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      loaded += part.value.length;
      postMessage({ progress: `Loading Python… ${(loaded / 1e6).toFixed(1)} MB so far` });
    }
  }
  self.fetch = async (...request) => {
    try {
      const response = await plainFetch(...request);
      if (!response.ok) throw new Error(`HTTP ${response.status}`);
      count(response.clone()).catch(failToLoad);
      return response;
    } catch (error) {
      failToLoad(error);
      return new Promise(() => {}); // the page now ends this worker
    }
  };
  return () => {
    self.fetch = plainFetch;
  };
}

async function load() {
  const stopWatching = watchDownloads();
  const fresh = (name) => fetch(new URL(name, RUNTIME), { cache: "no-cache" });
  const manifest = await (await fresh("manifest.json")).json();
  const indexURL = new URL(manifest.pyodide, RUNTIME).href;
  const { loadPyodide } = await import(`${indexURL}pyodide.mjs`);
  const [pyodide, wheel] = await Promise.all([
    loadPyodide({ indexURL, packages: [manifest.numpy ? indexURL + manifest.numpy : "numpy"] }),
    fresh(manifest.relusite).then((response) => response.arrayBuffer()),
  ]);
  stopWatching();
  postMessage({ progress: "Starting Python…" });
  pyodide.unpackArchive(wheel, "wheel");
  return pyodide.runPython(ENTRY_POINTS);
}

const loading = load().catch(failToLoad);

self.onmessage = async ({ data }) => {
  const call = await loading;
  if (!call) return;
  try {
    if (data.target === "console") postMessage({ progress: "Running…" });
    postMessage({ reply: call(data.target, data.details) });
  } catch (error) {
    postMessage({ [error.type ? "error" : "failure"]: `Python stopped: ${lastLine(error)}` });
  }
};
