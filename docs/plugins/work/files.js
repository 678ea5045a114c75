// "Download my work" and "Open my work". docs/about/browser.md gives the file's format.

import { button, make } from "../theme/dom.js";
import { add, allKeys, gather } from "./records.js";

const FORMAT = "relusite-work";
const VERSION = 1;
const MAX_MEGABYTES = 20; // a browser keeps about 5

const pieces = (count) => (count === 1 ? "1 piece of work" : `${count} pieces of work`);

/** Ask for the reader's name, and then save the file. */
export function download(say) {
  const name = make("input", { autocomplete: "name", maxlength: 100 });
  const cancel = button("Cancel", () => dialog.close());
  const form = make(
    "form",
    { method: "dialog", submit: () => say(save(name.value.trim())) },
    make("label", {}, "Your name, if you will hand this in", name),
    make("div", { class: "tools" }, make("button", { class: "primary" }, "Download"), cancel),
  );
  const settings = { class: "ask-name", "aria-label": "Download my work" };
  const dialog = make("dialog", { ...settings, close: () => dialog.remove() }, form);
  document.body.append(dialog);
  dialog.showModal();
}

function save(name) {
  const work = gather(allKeys());
  const text = JSON.stringify({ format: FORMAT, version: VERSION, name, work });
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  const words = name.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const file = `${["relusite-work", ...words].join("-")}.json`;
  make("a", { href, download: file }).click();
  return `Downloaded ${pieces(Object.keys(work).length)} as ${file}.`;
}

/** Return a file's records, or throw an error that says what is wrong with it. */
async function read(file) {
  if (file.size > MAX_MEGABYTES * 1e6) throw new Error(`is over ${MAX_MEGABYTES} MB`);
  let content;
  try {
    content = JSON.parse(await file.text());
  } catch {
    throw new Error("is not a file from “Download my work”, or it was cut short");
  }
  if (content?.format === "relusite-network") {
    throw new Error("holds one network, which the playground opens");
  }
  if (content?.format !== FORMAT) throw new Error("is not a file from “Download my work”");
  if (content.version > VERSION) throw new Error("comes from a newer version of this site");
  if (content.version !== VERSION || content.work?.constructor !== Object) {
    throw new Error("is damaged");
  }
  return content.work;
}

/** Add a file's work to what is on this device, and return sentences that say how that went. */
export async function open(file) {
  let records;
  try {
    records = await read(file);
  } catch ({ message }) {
    return `${file.name} ${message}. Nothing was changed.`;
  }
  const { added, known, both, damaged, full } = add(records);
  const sentences = [];
  if (added + both) sentences.push(`Opened ${pieces(added + both)}.`);
  if (both) sentences.push(`For ${both}, you had another version here. Both are kept.`);
  if (known) sentences.push(`You already had ${pieces(known)} from the file.`);
  if (damaged) sentences.push(`Left out ${pieces(damaged)} that could not be read.`);
  if (full) sentences.push(`This browser would not store ${pieces(full)}, so keep the file.`);
  return sentences.join(" ") || `${file.name} holds no work.`;
}
