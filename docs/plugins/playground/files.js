// What comes in and goes out: opening a table or a saved network, and the Share menu.

import { make } from "../theme/dom.js";
import { openTable } from "./chooser.js";
import { act, LINK, on } from "./engine.js";
import { part, say } from "./page.js";
import { pause, stopAnd } from "./player.js";

const MAX_BYTES = 10_000_000;

function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onerror = () => reject(reader.error);
    reader.onload = () => resolve(reader.result.split("base64,")[1] ?? "");
    reader.readAsDataURL(file);
  });
}

async function open(file) {
  if (!file) return;
  const { name, size } = file;
  if (size > MAX_BYTES) return say(`${name} is larger than the limit of 10 MB.`, "error");
  try {
    const isNetwork = /\.json$/i.test(name) || /^\s*\{/.test(await file.slice(0, 200).text());
    if (isNetwork) stopAnd("network", { name, text: await file.text() });
    else openTable(name, await base64(file));
  } catch (error) {
    say(`Could not read ${name}: ${error.message}`, "error");
  }
}

for (const name of ["open", "open-table"]) {
  part(name).addEventListener("click", () => part("file").click());
}
part("file").addEventListener("change", ({ target }) => {
  open(target.files[0]);
  target.value = "";
});

const hasFile = (event) => event.dataTransfer.types.includes("Files");
addEventListener("dragover", (event) => hasFile(event) && event.preventDefault());
addEventListener("drop", (event) => {
  if (!hasFile(event)) return;
  event.preventDefault();
  open(event.dataTransfer.files[0]);
});

async function exported(kind) {
  pause();
  const { text, error } = await act("export", { kind });
  if (error) throw new Error(error);
  return text;
}

/** Safari lets a page write only during the click, so the clipboard gets a promise of the text. */
async function copy(promised, what) {
  const blob = promised.then((text) => new Blob([text], { type: "text/plain" }));
  let copied = true;
  try {
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  } catch {
    copied = false;
  }
  part("text").value = await promised;
  part("text").hidden = false;
  if (!copied) part("text").select();
  say(copied ? `Copied ${what}.` : `Copy ${what} from the box.`);
}

async function download(kind, name, type) {
  const href = URL.createObjectURL(new Blob([await exported(kind)], { type }));
  make("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
  part("menu").hidePopover();
}

const CLICKS = {
  link: () =>
    copy(
      exported("link").then((text) => new URL(LINK + text, location).href),
      "the link",
    ),
  python: () => copy(exported("python"), "the code"),
  download: () => download("network", "network.json", "application/json"),
  svg: () => download("picture", "picture.svg", "image/svg+xml"),
};
for (const [name, click] of Object.entries(CLICKS)) part(name).addEventListener("click", click);

part("menu").addEventListener("beforetoggle", () => {
  const { bottom, right } = part("share").getBoundingClientRect();
  const inset = `${scrollY + bottom + 4}px ${document.documentElement.clientWidth - right}px auto auto`;
  part("menu").style.inset = inset;
});

on("changed", () => {
  part("text").hidden = true; // it is out of date
});
