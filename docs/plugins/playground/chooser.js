// Shows a table's first rows, and lets the reader choose which columns to draw.
//
// A table is {name, bytes, choice, settings, preview}. Each opening of the chooser is one gesture,
// so that Cancel undoes just what was chosen since.

import { make } from "../theme/dom.js";
import { showTab } from "./bench.js";
import { on, scene } from "./engine.js";
import { newName, shelve } from "./kept.js";
import { part, setText } from "./page.js";
import { stopAnd } from "./player.js";

const ROLES = ["x", "y", "target"];
const MAX_LISTED = 200; // rows that were left out
const CHANGE_COLUMNS = ["separator", "header"]; // the settings that make a choice out of date

const sources = new Map(); // for each piece of work, the table that it was made from
let open = null; // {table, gesture, undoable}, while the chooser is on show

const selects = ROLES.map((role) => part(`column-${role}`));

function showColumns({ names, rows, choice, kind }) {
  const chosen = choice?.slice(0, 3) ?? [0, Math.min(1, names.length - 1), null];
  selects.forEach((select, k) => {
    const options = names.map((name, value) => make("option", { value }, name));
    if (k === 2) options.unshift(make("option", { value: "" }, "y: fit a curve"));
    select.replaceChildren(...options);
    select.value = chosen[k] ?? "";
  });
  part("kind").parentElement.hidden = chosen[2] === null;
  part("kind").value = kind;
  const cells = (tag, row) =>
    names.map((_, k) => make(tag, { "data-role": ROLES[chosen.indexOf(k)] }, row[k] ?? ""));
  part("rows").replaceChildren(
    make("thead", {}, make("tr", {}, ...cells("th", names))),
    make("tbody", {}, ...rows.map((row) => make("tr", {}, ...cells("td", row)))),
  );
}

/** Return a menu for one of the things that the table's reader had to decide. */
function settingMenu([name, label, value, options]) {
  const change = ({ target }) => {
    const { table } = open;
    const settings = { ...table.settings, [name]: options[target.selectedIndex][0] };
    read({ ...table, settings, choice: CHANGE_COLUMNS.includes(name) ? null : table.choice });
  };
  const option = ([each, text]) => make("option", { selected: each === value ? "" : null }, text);
  const menu = make("select", { id: `pg-setting-${name}`, change }, ...options.map(option));
  return make("label", {}, `${label} `, menu);
}

function show({ name, preview }) {
  const { switches, notes, problem, summary, leftOut = [] } = preview;
  const focused = document.activeElement.id;
  showColumns(preview);
  part("switches").replaceChildren(...switches.map(settingMenu));
  if (focused) document.getElementById(focused)?.focus();
  setText(part("file-name"), name);
  setText(part("read"), problem ?? summary);
  part("read").dataset.problem = part("use").disabled = Boolean(problem);
  setText(part("notes"), notes.join(" "));
  const lines = leftOut.slice(0, MAX_LISTED).map(([line, why]) => `Row ${line}: ${why}`);
  if (leftOut.length > MAX_LISTED) lines.push(`And ${leftOut.length - MAX_LISTED} more.`);
  part("left-out").hidden = !lines.length;
  part("left-out").replaceChildren(...lines.map((line) => make("li", {}, line)));
}

function setOpen(value) {
  open = value;
  part("chooser").hidden = !open;
  part("by-hand").hidden = Boolean(open);
  part("columns").hidden = !sources.has(scene.work);
  if (open) show(open.table);
}

/** Have Python read a table, and show what it finds. Say whether it could. */
async function read(table, gesture = open.undoable ? open.gesture : newName()) {
  const { name, bytes, choice, settings } = table;
  if (open?.table.bytes === bytes) open.gesture = gesture;
  const reply = await stopAnd("table", { name, content: bytes, choice, settings }, gesture);
  if (!reply.table) return false;
  const shown = { ...table, preview: reply.table };
  const undoable = scene.work === gesture;
  if (undoable && !reply.table.problem) sources.set(gesture, shown);
  setOpen({ table: shown, gesture, undoable, work: scene.work });
  return true;
}

export async function openTable(name, bytes) {
  if (!(await read({ name, bytes, choice: null, settings: {} }, newName()))) return;
  showTab("points");
  part("read").scrollIntoView({ block: "nearest" });
}

function finish() {
  setOpen(null);
  showTab("network");
}

function chooseColumns(kind) {
  const columns = selects.map(({ value }) => (value ? Number(value) : null));
  read({ ...open.table, choice: [...columns, kind] });
}

for (const select of selects) {
  const keepsKind = select !== selects[2];
  select.addEventListener("change", () => chooseColumns(keepsKind ? open.table.choice?.[3] : null));
}
part("kind").addEventListener("change", ({ target }) => chooseColumns(target.value));
part("columns").addEventListener("click", () => {
  setOpen({ table: sources.get(scene.work), undoable: false, work: scene.work });
});
part("use").addEventListener("click", () => {
  finish();
  part("train").focus();
});
part("cancel").addEventListener("click", async () => {
  const { gesture, undoable } = open;
  finish();
  part("network-tab").focus();
  if (undoable && !(await stopAnd("undo")).error) shelve(gesture, null);
});

on("changed", ({ work }) => {
  if (open) open.undoable = false; // `read` says otherwise if the change was its own
  if (open && work !== open.work && work !== open.gesture) finish();
  part("columns").hidden = !sources.has(work);
});
