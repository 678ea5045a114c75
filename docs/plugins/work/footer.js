// The foot of a page on which the reader works: where the work is kept, and what to do with it.

import { button, make } from "../theme/dom.js";
import { download, open } from "./files.js";
import { add, allKeys, gather } from "./records.js";
import { CODE_HERE, follow, keys, OTHER_ANSWERS, PLAYGROUND, ROOT, replace } from "./storage.js";

/** Return the buttons that download and open work, any `more`, and a line for their results. */
export function fileButtons(...more) {
  const status = make("p", { role: "status" });
  const say = (text) => (status.textContent = text);
  const chooser = make("input", { type: "file", accept: ".json,application/json", hidden: "" });
  chooser.addEventListener("change", async () => {
    const [file] = chooser.files;
    if (file) say(await open(file));
    chooser.value = ""; // so that the same file can be chosen again
  });
  const save = button("Download my work", () => download(say), { class: "download" });
  const load = button("Open my work", () => chooser.click());
  follow(() => (save.disabled = !allKeys().length));
  const tools = make("div", { class: "tools" }, save, load, ...more);
  return make("div", { class: "work-files" }, tools, chooser, status);
}

const whole = document.querySelector("#all-work"); // only on the page that lists all work
const strays = whole ?? make("div");
const note = make("span");
const clear = button("Clear my answers and edits", ({ detail }) => detail < 2 && forget(answers()));
// The second click of a double click must not undo the first.
const undo = button("Undo", ({ detail }) => detail < 2 && restore());
const link = make("a", { href: new URL("work/", ROOT) }, "All your work");
const footer = make("aside", { class: "kept", "aria-label": "Your work" });
footer.append(make("p", {}, note, " ", whole ? "" : link), fileButtons(clear, undo));
if (!whole) footer.prepend(strays);
document.querySelector("#work-buttons, article:not(:has(#work-buttons))").append(footer);

const removed = []; // the records that each Clear or Delete took, for Undo
let placed = []; // the keys of the code that this page's examples show
let listed = "[]"; // the records in `strays`

/** The playground's work is deleted there, one piece at a time. */
const answers = () => allKeys().filter((key) => !key.startsWith(PLAYGROUND));

function forget(which) {
  removed.push(gather(which));
  for (const key of which) replace(key, null);
  draw();
  undo.focus();
}

function restore() {
  const records = removed.pop();
  if (add(records).full) removed.push(records);
  draw();
  clear.focus();
}

/** Name the records that the page's examples show. The footer lists the page's others. */
export function notePlaced(which) {
  placed = which;
  draw();
}

async function draw() {
  const any = answers().length > 0;
  clear.hidden = !any;
  undo.hidden = !removed.length;
  undo.textContent = any ? "Undo clearing" : "Undo";
  if (removed.length && !any) note.textContent = "Cleared, on every page.";
  else if (allKeys().length) {
    note.textContent = "Your work is kept in this browser, which may clear it. Download a copy.";
  } else note.textContent = "What you build or edit is kept in this browser.";

  const onPage = (key) => document.getElementById(key.replace(OTHER_ANSWERS, "puzzle-"));
  const here = [...keys(CODE_HERE), ...keys(OTHER_ANSWERS).filter(onPage)];
  const which = whole ? allKeys() : here.filter((key) => !placed.includes(key));
  const records = JSON.stringify(Object.entries(gather(which)));
  if (records === listed && !whole) return;
  listed = records;
  const { listAll, listStrays } = await import("./listing.js");
  const cards = whole ? await listAll(forget) : listStrays(which, forget);
  if (records !== listed) return;
  const first = !strays.firstChild;
  strays.replaceChildren(...cards);
  if (whole && first) document.querySelector(":target")?.scrollIntoView(); // the list has moved it
}

follow(draw);
