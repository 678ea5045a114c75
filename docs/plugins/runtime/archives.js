// Fetches the archives that hold Python, and keeps them on the device. The worker imports this.

const RUNTIME = new URL("../../runtime/", import.meta.url);
const BLOCK = 512; // a tar is made of blocks: a header for each file, and then its bytes

async function download(url, options) {
  const response = await fetch(url, options);
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return response;
}

// The browser may forbid this store. Its HTTP cache then has to do.
const opening = self.caches?.open(`relusite ${RUNTIME.pathname}`).catch(() => null);
const asking = download(new URL("manifest.json", RUNTIME), { cache: "no-cache" });
export const manifest = await (await asking).json();
const store = await opening;
const address = (name) => new URL(manifest.archives[name].url, RUNTIME).href;
const keep = (name, bytes) => store?.put(address(name), new Response(bytes)).catch(() => {});
const fresh = new Map(); // the downloads that have yet to be kept
const kept = async (name) => (await store?.match(address(name)).catch(() => null))?.blob();

/** Return a tar's files as [path, bytes]. */
function untar(bytes) {
  const files = [];
  const decoder = new TextDecoder();
  for (let at = 0; bytes[at]; ) {
    const field = (from, to) => decoder.decode(bytes.subarray(at + from, at + to)).split("\0")[0];
    const [folder, name, size] = [field(345, 500), field(0, 100), parseInt(field(124, 136), 8)];
    files.push([folder ? `${folder}/${name}` : name, bytes.subarray(at + BLOCK, at + BLOCK + size)]);
    at += BLOCK * (1 + Math.ceil(size / BLOCK));
  }
  return files;
}

async function inflate(stream) {
  const inflated = new Response(stream.pipeThrough(new DecompressionStream("gzip")));
  return untar(new Uint8Array(await inflated.arrayBuffer()));
}

/** Return an archive's files, calling `arrived` with each count of bytes that is downloaded. */
export async function open(name, arrived) {
  try {
    return await inflate((await kept(name)).stream());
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
  const { body } = await download(address(name), { cache: store ? "no-store" : "default" });
  const files = await inflate(body.pipeThrough(counter));
  fresh.set(name, parts);
  return files;
}

/**
 * Return a function like `open` that does not wait, since Python's `import` cannot.
 * It takes the archive's name and a function that inflates it.
 */
export async function opener(names) {
  const copies = new Map(await Promise.all(names.map(async (name) => [name, await kept(name)])));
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
    keep(name, request.response);
    return files;
  };
}

/** Keep the new archives, and drop those of earlier releases. */
export async function tidy() {
  for (const [name, parts] of fresh) keep(name, new Blob(parts));
  fresh.clear();
  const current = Object.keys(manifest.archives).map(address);
  for (const { url } of (await store?.keys()) ?? []) if (!current.includes(url)) store.delete(url);
}
