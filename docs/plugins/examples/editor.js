// A text box that indents as a code editor does.

import { make } from "../theme/dom.js";

const INDENT = "    ";

let tabbing = false; // whether Tab is down
for (const type of ["keydown", "keyup"]) {
  addEventListener(type, ({ key }) => (tabbing = type === "keydown" && key === "Tab"), true);
}

/** Return the code in a transcript of Python's prompt. Any other text stays as it is. */
export function withoutPrompts(text) {
  const margin = text.match(/^(?:\s*\n)?([ \t]*)>>>/)?.[1];
  if (margin === undefined) return text;
  const statements = text.match(RegExp(`^${margin}>>>.*(\\r?\\n${margin}\\.{3}( .*|$))*`, "gm"));
  return statements.join("\n").replace(RegExp(`^${margin}.{3} ?|\\r`, "gm"), "");
}

/** Return how many characters of a listing come before a click. */
function offsetOfClick(listing, { clientX, clientY }) {
  const place = document.caretPositionFromPoint?.(clientX, clientY);
  const range = place ? new Range() : document.caretRangeFromPoint(clientX, clientY);
  if (place) range.setEnd(place.offsetNode, place.offset);
  range.setStart(listing, 0);
  return range.toString().length;
}

/** Select the number or word at the caret, as a double click does. */
function selectWord(editor) {
  const caret = editor.selectionStart;
  for (const { 0: word, index } of editor.value.matchAll(/\d+\.\d+|[\p{L}\w]+/gu)) {
    const end = index + word.length;
    if (index <= caret && caret <= end) editor.setSelectionRange(index, end);
  }
}

/** A click on the listing calls `open`, and puts the editor's caret at the same place. */
export function editOnClick(listing, editor, open) {
  let opened = false; // whether the last single click opened the editor
  listing.addEventListener("click", (event) => {
    if (!getSelection().isCollapsed) return;
    const [text, offset] = [listing.textContent, offsetOfClick(listing, event)];
    const line = text.slice(0, offset).lastIndexOf("\n") + 1;
    const afterPrompt = /^(>>>|\.{3}) /.test(text.slice(line)) ? line + 4 : 0;
    const caret = withoutPrompts(text.slice(0, Math.max(offset, afterPrompt))).length;
    const { scrollLeft } = listing.querySelector("code");
    open();
    editor.setSelectionRange(caret, caret);
    editor.scrollLeft = scrollLeft;
    opened = true;
  });
  // The editor has no prompts and no output, so a double click's second half would land elsewhere.
  function secondHalf(event) {
    if (event.type === "mousedown" && event.detail < 2) opened = false;
    if (!opened || event.detail < 2) return;
    event.preventDefault();
    event.stopPropagation();
    selectWord(editor);
  }
  for (const type of ["mousedown", "mouseup", "click"]) addEventListener(type, secondHalf, true);
}

/** `changed` follows each edit, `run` answers Ctrl+Enter, and `leave` answers Escape. */
export function makeEditor({ label, hint, changed, run, leave }) {
  let passing = false; // a reader who is tabbing through the page goes on through it
  const editor = make("textarea", {
    class: "editor",
    "aria-label": label,
    "aria-describedby": hint,
    spellcheck: "false",
    autocapitalize: "off",
    autocomplete: "off",
    autocorrect: "off",
    wrap: "off",
    focus: () => (passing = tabbing),
    pointerdown: () => (passing = false),
    input: changed,
    keydown,
    paste,
  });
  const lineStart = () => editor.value.slice(0, editor.selectionStart).lastIndexOf("\n") + 1;
  // No other way of changing the text keeps the browser's undo history.
  const type = (text) => document.execCommand(text ? "insertText" : "delete", false, text);

  function indent(outwards) {
    const { value, selectionStart: start, selectionEnd: end } = editor;
    const from = lineStart();
    if (!outwards && start === end) return type(INDENT.slice((start - from) % INDENT.length));
    const to = `${value}\n`.indexOf("\n", Math.max(start, end - 1));
    const old = value.slice(from, to);
    const moved = outwards ? old.replace(/^( {1,4}|\t)/gm, "") : old.replace(/^(?=.)/gm, INDENT);
    if (moved === old) return;
    editor.setSelectionRange(from, to);
    type(moved);
    const last = Math.max(from, end + moved.length - old.length);
    editor.setSelectionRange(start === end ? last : from, last);
  }

  function newLine() {
    const line = editor.value.slice(lineStart(), editor.selectionStart);
    type(`\n${line.match(/^\s*/)[0]}${/^[^#]*[:([{]\s*$/.test(line) ? INDENT : ""}`);
  }

  function keydown(event) {
    const { key, shiftKey } = event;
    const command = event.ctrlKey || event.metaKey || event.altKey;
    if (key !== "Tab" && key !== "Shift") passing = false;
    if (event.isComposing) return;
    if (key === "Escape") leave();
    else if (key === "Enter") (command ? run : newLine)();
    else if (key === "Tab" && !passing && !command) indent(shiftKey);
    else return;
    event.preventDefault();
  }

  function paste(event) {
    const text = event.clipboardData.getData("text/plain");
    if (withoutPrompts(text) === text) return;
    event.preventDefault();
    type(withoutPrompts(text));
  }

  return editor;
}
