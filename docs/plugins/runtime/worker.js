// Runs the relusite package on Pyodide, away from the page's thread.

const PYTHON = `
import json, sys, zlib
from contextlib import suppress
from importlib.machinery import PathFinder


def gunzip(packed):
    with suppress(zlib.error):  # which Pyodide would print among the reader's output
        return zlib.decompress(packed.to_bytes(), wbits=31)


class Later:
    """Installs an archive when a module in it is first imported. Python then finds the module."""

    def __init__(self):
        self.archives = json.loads(later)

    def find_spec(self, name, path=None, target=None):
        if archive := self.archives.get(name):
            try:
                install(archive, gunzip)
            except Exception:
                cause = "Check your connection, or reload the page."
                raise ConnectionError(f"{name} did not load. {cause}") from None
            self.archives = {key: each for key, each in self.archives.items() if each != archive}
            sys.path_importer_cache.clear()


def call(target, details):
    global session
    if target == "console":
        from docs.plugins.examples.console import run

        answer = run(**json.loads(details), show=lambda part: output(json.dumps(part)))
    else:
        from docs.plugins.playground.session import Session

        session = session or Session()
        answer = session.act(**json.loads(details))
    return json.dumps(answer, allow_nan=False)


session = None
sys.meta_path.insert(sys.meta_path.index(PathFinder), Later())
call
`;

const lastLine = (error) => error.message.trim().split("\n").pop();

function failToLoad(error) {
  postMessage({ failure: `Python did not load (${lastLine(error)}). Check your connection.` });
  return new Promise(() => {}); // the page now ends this worker
}

/** Start the Pyodide that the site serves, from the files of its engine. */
async function ownPyodide(engine, options) {
  const files = new Map(engine);
  const script = (name) =>
    import(URL.createObjectURL(new Blob([files.get(name)], { type: "text/javascript" })));
  const [{ loadPyodide }, core] = await Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map(script));
  // Pyodide fetches its other files itself.
  const plainFetch = fetch;
  const headers = { "Content-Type": "application/wasm" };
  self.fetch = async (url, ...options) => {
    const bytes = files.get(`${url}`.split("/").pop());
    return bytes ? new Response(bytes, { headers }) : plainFetch(url, ...options);
  };
  const pyodide = await loadPyodide({ ...options, indexURL: "/", createPyodideModule: core.default });
  self.fetch = plainFetch;
  return pyodide;
}

async function cdnPyodide(indexURL, options) {
  // Pyodide waits for ever on a failed download.
  const plainFetch = fetch;
  self.fetch = async (...request) => {
    const response = await plainFetch(...request).catch(() => null);
    return response?.ok ? response : failToLoad(new Error("no answer from Pyodide's CDN"));
  };
  postMessage({ progress: "Loading Python…" });
  const { loadPyodide } = await import(`${indexURL}pyodide.mjs`);
  const pyodide = await loadPyodide({ ...options, indexURL, packages: ["numpy"] });
  self.fetch = plainFetch;
  return pyodide;
}

async function load() {
  const { manifest, open, opener, tidy } = await import(`./archives.js${location.search}`);
  if (location.search !== `?v=${manifest.scripts}`) {
    return postMessage({ failure: "This site has been updated. Reload the page to go on." });
  }
  const names = manifest.cdn ? ["relusite"] : ["engine", "start", "relusite"];
  const total = names.reduce((sum, name) => sum + manifest.archives[name].size, 0);
  let loaded = 0;
  let shown = -Infinity; // when
  function arrived(bytes) {
    loaded += bytes;
    const percent = Math.floor((100 * loaded) / total);
    if (performance.now() < shown + 250) return; // each message has the page laid out again
    shown = performance.now();
    postMessage({ progress: `Loading Python… ${percent}%` });
  }
  const opening = names.map((name) => open(name, arrived).catch(failToLoad));
  const library = Promise.all(opening.slice(-2)); // all but the engine

  function write(FS, files) {
    const folders = new Set(files.map(([path]) => path.replace(/[^/]*$/, "")));
    for (const folder of folders) FS.mkdirTree(manifest.library + folder);
    for (const [path, bytes] of files) FS.writeFile(manifest.library + path, bytes, { canOwn: true });
  }
  const options = {
    env: { PYTHONPATH: manifest.library },
    fsInit: async (FS) => write(FS, (await library).flat()),
  };
  const starting = manifest.cdn
    ? cdnPyodide(manifest.cdn, options)
    : opening[0].then((engine) => ownPyodide(engine, options));
  await Promise.all(opening);
  postMessage({ progress: "Starting Python…" });
  const pyodide = await starting;
  const openNow = await opener([...new Set(Object.values(manifest.later))]);
  const globals = pyodide.toPy({
    later: JSON.stringify(manifest.later),
    install(name, gunzip) {
      const files = openNow(name, (packed) => gunzip(packed).toJs());
      write(pyodide.FS, files);
    },
    output: (part) => postMessage({ output: part }),
  });
  setTimeout(() => tidy().catch(() => {}), 1000); // any sooner, it would slow the first answer
  return pyodide.runPython(PYTHON, { globals });
}

const loading = load().catch(failToLoad);

self.onmessage = async ({ data }) => {
  const call = await loading;
  if (!call) return;
  try {
    postMessage({ reply: call(data.target, data.details) });
  } catch (error) {
    // Python outlives one of its own exceptions, which has a `type`, and nothing else.
    postMessage({ [error.type ? "error" : "failure"]: `Python stopped: ${lastLine(error)}` });
  }
};
