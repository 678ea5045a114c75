// The dialog in which the reader chooses a preset, or goes back to earlier work.

import { button, make } from "../theme/dom.js";
import { act } from "./engine.js";
import { fromShelf, isOpen, shelf, shelve } from "./kept.js";
import { bandColour, part } from "./page.js";
import { stopAnd } from "./player.js";

const dialog = part("library");

function start(action, details) {
  dialog.close();
  stopAnd(action, details);
}

function tile({ name, fills, output, marks, scale }) {
  const colour = (k) => (scale ? bandColour(0.3 + 0.75 * scale.shades[k]) : `var(--class${k})`);
  const picture = make(
    "svg",
    { viewBox: "0 0 2000 2000", "aria-hidden": "true" },
    ...fills.map((d, k) => make("path", { d, style: `fill: var(--fill${k})` })),
    ...marks.map((d, k) => make("path", { d, class: "pg-marks", style: `color: ${colour(k)}` })),
    make("path", { d: output, class: "pg-line" }),
  );
  const element = button(name, () => start("preset", { name }));
  element.prepend(picture);
  return element;
}

/** Return a record's line in the list. Of lines that would read alike, each gets a number. */
function entry(record, _, records) {
  const { work, ...stored } = record;
  const alike = records.filter(({ title, about }) => title === record.title && about === record.about);
  const version = alike.length > 1 ? `, version ${alike.length - alike.indexOf(record)}` : "";
  const when = new Date(record.time).toLocaleString([], {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const open = button("", () => start("link", fromShelf(record)));
  open.append(make("b", {}, record.title + version), make("span", {}, `${record.about}. ${when}`));
  const remove = button("Remove", () => {
    open.disabled = !open.disabled;
    shelve(work, open.disabled ? null : stored);
    remove.textContent = open.disabled ? "Bring back" : "Remove";
  });
  return make("li", {}, open, isOpen(work) ? make("span", {}, "Open now") : remove);
}

part("task").addEventListener("click", async () => {
  const records = shelf();
  part("shelf").replaceChildren(...records.map(entry));
  part("shelf").parentElement.hidden = !records.length;
  dialog.showModal();
  if (part("to-learn").children.length) return;
  const { gallery = [] } = await act("gallery");
  part("to-learn").replaceChildren(...gallery.filter((each) => !each.output).map(tile));
  part("built").replaceChildren(...gallery.filter((each) => each.output).map(tile));
});

part("close-library").addEventListener("click", () => dialog.close());
dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
