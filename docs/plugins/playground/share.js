// The Share menu: a link, Python, the network's file and the picture.

import { make } from "../theme/dom.js";
import { act, LINK, on } from "./engine.js";
import { part, say } from "./page.js";
import { pause } from "./player.js";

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
