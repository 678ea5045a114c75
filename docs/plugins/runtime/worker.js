// Fetches Python, keeps it on the device, and runs it away from the page's thread.
//
// With no network, python.js starts this script from its kept copy. So it imports nothing, and
// takes its own address from the worker's name.

const SCRIPT = new URL(self.name);
const RUNTIME = new URL("../../runtime/", SCRIPT);
const MANIFEST = new URL("manifest.json", RUNTIME).href;
const PATIENCE = 4000; // milliseconds to wait for a new manifest, if an old one is kept
const BLOCK = 512; // a tar is made of blocks: a header for each file, and then its bytes

const PYTHON = `
import json, os, sys, zlib
from contextlib import suppress
from importlib.machinery import PathFinder
from itertools import count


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

        os.mkdir(folder := f"/tmp/run{next(runs)}")  # so that no run finds another's files
        os.chdir(folder)
        answer = run(**json.loads(details), show=lambda part: output(json.dumps(part)))
    else:
        from docs.plugins.playground.session import Session

        session = session or Session()
        answer = session.act(**json.loads(details))
    return json.dumps(answer, allow_nan=False)


session, runs = None, count()
sys.meta_path.insert(sys.meta_path.index(PathFinder), Later())
call
`;

// The browser may forbid this store. Its HTTP cache then has to do.
const opening = self.caches?.open(`relusite ${RUNTIME.pathname}`).catch(() => null);
const fresh = new Map(); // by address, the downloads that have yet to be kept
let manifest;

const address = (name) => new URL(manifest.archives[name].url, RUNTIME).href;
const kept = async (url) => (await (await opening)?.match(url).catch(() => null))?.blob();

async function download(url, options) {
  const response = await fetch(url, options);
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return response;
}

/** Return the site's manifest, or the kept one if the site does not answer. */
async function latestManifest() {
  const asking = download(MANIFEST, { cache: "no-cache" }).then((response) => response.json());
  const fallBack = async () => {
    const copy = await kept(MANIFEST);
    return copy ? JSON.parse(await copy.text()) : asking;
  };
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE));
  return Promise.race([asking.catch(fallBack), late.then(fallBack)]);
}

/** Return a tar's files as [path, bytes]. */
function untar(bytes) {
  const files = [];
  const decoder = new TextDecoder();
  for (let at = 0; bytes[at]; ) {
    const field = (from, to) => decoder.decode(bytes.subarray(at + from, at + to)).split("\0")[0];
    const [folder, name, size] = [field(345, 500), field(0, 100), parseInt(field(124, 136), 8)];
    const path = folder ? `${folder}/${name}` : name;
    files.push([path, bytes.subarray(at + BLOCK, at + BLOCK + size)]);
    at += BLOCK * (1 + Math.ceil(size / BLOCK));
  }
  return files;
}

async function inflate(stream) {
  const inflated = new Response(stream.pipeThrough(new DecompressionStream("gzip")));
  return untar(new Uint8Array(await inflated.arrayBuffer()));
}

/** Return an archive's files, calling `arrived` with each count of bytes that is downloaded. */
async function open(name, arrived) {
  try {
    return await inflate((await kept(address(name))).stream());
  } catch {
    // It is not on the device, or the copy there is damaged.
  }
  const parts = [];
  const counter = new TransformStream({
    transform(part, next) {
      parts.push(part);
      arrived(part.length);
      next.enqueue(part);
    },
  });
  const cache = (await opening) ? "no-store" : "default";
  const { body } = await download(address(name), { cache });
  const files = await inflate(body.pipeThrough(counter));
  fresh.set(address(name), new Blob(parts));
  return files;
}

/**
 * Return a function like `open` that does not wait, since Python's `import` cannot.
 * It takes the archive's name and a function that inflates it.
 */
async function opener(names) {
  const copies = new Map();
  for (const name of names) copies.set(name, await kept(address(name)));
  return (name, gunzip) => {
    try {
      return untar(gunzip(new FileReaderSync().readAsArrayBuffer(copies.get(name))));
    } catch {
      // As in `open`.
    }
    const request = new XMLHttpRequest();
    request.open("GET", address(name), false);
    request.responseType = "arraybuffer";
    request.send();
    const files = untar(gunzip(request.response));
    fresh.set(address(name), new Blob([request.response]));
    return files;
  };
}

/** Keep all that a start with no network needs, and drop what earlier releases needed. */
async function keep() {
  const store = await opening;
  if (!store || (!fresh.size && (await store.match(SCRIPT)))) return;
  const copies = [...fresh];
  fresh.clear();
  await Promise.all(copies.map(([url, copy]) => store.put(url, new Response(copy))));
  await store.put(MANIFEST, new Response(JSON.stringify(manifest)));
  const current = [SCRIPT.href, MANIFEST, ...Object.keys(manifest.archives).map(address)];
  for (const { url } of await store.keys()) if (!current.includes(url)) await store.delete(url);
  // Every Run imports the digits, though the playground does not.
  for (const url of [address("digits"), SCRIPT]) {
    if (!(await store.match(url))) await store.add(url);
  }
}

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
  const own = { indexURL: RUNTIME.href, createPyodideModule: core.default };
  const pyodide = await loadPyodide({ ...options, ...own });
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
  manifest = await latestManifest();
  if (SCRIPT.search !== `?v=${manifest.scripts}`) {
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
  const archives = names.map((name) => open(name, arrived).catch(failToLoad));
  const library = Promise.all(archives.slice(-2)); // all but the engine

  function write(FS, files) {
    const folders = new Set(files.map(([path]) => path.replace(/[^/]*$/, "")));
    for (const folder of folders) FS.mkdirTree(manifest.library + folder);
    for (const [path, bytes] of files) {
      FS.writeFile(manifest.library + path, bytes, { canOwn: true });
    }
  }
  const options = {
    env: { PYTHONPATH: manifest.library },
    fsInit: async (FS) => write(FS, (await library).flat()),
  };
  const starting = manifest.cdn
    ? cdnPyodide(manifest.cdn, options)
    : archives[0].then((engine) => ownPyodide(engine, options));
  await Promise.all(archives);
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
  return pyodide.runPython(PYTHON, { globals });
}

const loading = load().catch(failToLoad);

const tryToKeep = () => keep().catch(() => {}); // the device may be full, or offline again
let answered = loading;
let timer = null;

async function answer({ target, details }) {
  const call = await loading;
  if (!call) return;
  // A reader's code may never end, and Stop would then lose the download.
  if (target === "console") await tryToKeep();
  let message;
  try {
    message = { reply: call(target, details) };
  } catch (error) {
    // Python outlives one of its own exceptions, which has a `type`, and nothing else.
    message = { [error.type ? "error" : "failure"]: `Python stopped: ${lastLine(error)}` };
  }
  if (target === "console") await tryToKeep();
  // Any sooner, writing would slow the playground's first picture.
  else if (timer === null || fresh.size) timer = setTimeout(tryToKeep, 1000);
  postMessage(message);
}

self.onmessage = ({ data }) => {
  answered = answered.then(() => answer(data)); // in order
};
