// Shows a table's first rows, and lets the reader choose which columns to draw.

import { make } from "../theme/dom.js";
import { on, scene } from "./engine.js";
import { newName, shelve } from "./kept.js";
import { part, setText } from "./page.js";
import { stopAnd } from "./player.js";
import { showTab } from "./points.js";

const ROLES = ["x", "y", "class"];
const MAX_LISTED = 200; // rows that were left out

let file = null; // its name, text and gesture, and the work that it became
let undoable = false; // whether the last change was this table's

const selects = ROLES.map((role) => part(`column-${role}`));

function show({
  names,
  rows,
  header,
  decimal,
  notes,
  choice,
  problem,
  summary,
  leftOut = [],
  note,
}) {
  const chosen = choice ?? [0, Math.min(1, names.length - 1), null];
  selects.forEach((select, k) => {
    const options = names.map((name, value) => make("option", { value }, name));
    if (k === 2) options.unshift(make("option", { value: "" }, "None: fit a curve"));
    select.replaceChildren(...options);
    select.value = chosen[k] ?? "";
  });
  const cells = (tag, row) =>
    make(
      "tr",
      {},
      ...names.map((_, k) => make(tag, { "data-role": ROLES[chosen.indexOf(k)] }, row[k] ?? "")),
    );
  part("rows").replaceChildren(
    make("thead", {}, cells("th", names)),
    make("tbody", {}, ...rows.map((row) => cells("td", row))),
  );
  part("header").checked = header;
  part("decimal").value = decimal;
  setText(part("file-name"), file.name);
  setText(part("read"), problem ?? summary);
  part("read").dataset.problem = part("use").disabled = Boolean(problem);
  setText(part("notes"), [...notes, note].join(" ").trim());
  part("left-out").hidden = !leftOut.length;
  part("left-out").replaceChildren(
    ...leftOut.slice(0, MAX_LISTED).map(([line, why]) => make("li", {}, `Row ${line}: ${why}`)),
    ...(leftOut.length > MAX_LISTED
      ? [make("li", {}, `And ${leftOut.length - MAX_LISTED} more.`)]
      : []),
  );
}

async function read(wanted, options) {
  if (wanted === file && !undoable) file.gesture = newName(); // what was done since is kept apart
  const { name, text, gesture } = wanted;
  const reply = await stopAnd("table", { name, text, ...options }, gesture);
  if (!reply.table) return;
  const isNew = file !== wanted;
  if (isNew) showTab("points");
  file = Object.assign(wanted, { work: scene.work, options });
  undoable = scene.work === gesture;
  show(reply.table);
  showChooser(true);
  if (isNew) part("read").scrollIntoView({ block: "nearest" });
}

function showChooser(shown) {
  part("chooser").hidden = !shown;
  part("by-hand").hidden = shown;
  part("columns").hidden = !file;
}

function finish() {
  showChooser(false);
  showTab("network");
}

export const openTable = (name, text) => read({ name, text, gesture: newName() }, {});

for (const select of selects) {
  select.addEventListener("change", () => {
    const choice = selects.map(({ value }) => (value ? Number(value) : null));
    read(file, { ...file.options, choice });
  });
}
part("header").addEventListener("change", ({ target }) =>
  read(file, { ...file.options, header: target.checked }),
);
part("decimal").addEventListener("change", ({ target }) =>
  read(file, { ...file.options, decimal: target.value }),
);
part("columns").addEventListener("click", () => showChooser(true));
part("use").addEventListener("click", () => {
  finish();
  part("train").focus();
});
part("cancel").addEventListener("click", async () => {
  const { gesture } = file;
  finish();
  if (undoable && !(await stopAnd("undo")).error) shelve(gesture, null);
});

on("changed", ({ work }) => {
  undoable = false;
  if (!file || work === file.work || work === file.gesture) return;
  file = null; // the reader has gone on to something else
  if (!part("chooser").hidden) finish();
  showChooser(false);
});
