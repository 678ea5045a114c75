// Gives each example Edit, Run and Reset, and each exercise Check.

import { button, make, recall, remember } from "./dom.js";
import { callPython, stopPython } from "./python.js";

const examples = []; // in page order; `code` is each one's last version that ran

function withoutPrompts(text) {
  const lines = text.split("\n").filter((line) => /^(>>>|\.\.\.)( |$)/.test(line));
  return lines.map((line) => line.slice(4)).join("\n");
}

function enable(block) {
  const exercise = block.classList.contains("exercise") ? block.id.replace("exercise-", "") : "";
  const listing = block.querySelector("pre");
  const text = listing.querySelector("code").textContent.trimEnd();
  const original = exercise ? text : withoutPrompts(text);
  const earlier = [...examples];
  const example = { code: original };
  const key = `${examples.length} ${original}`;
  if (!exercise) examples.push(example);

  const editor = make("textarea", {
    class: "editor",
    "aria-label": "Python code",
    spellcheck: "false",
    autocapitalize: "off",
    wrap: "off",
    input: () => {
      fit();
      remember(key, editor.value);
    },
    keydown: (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && run(),
  });
  const result = make("output", { class: "result" });
  const verb = exercise ? "Check" : "Run";
  const start = button(verb, run, { class: "primary" });
  let running = false;

  function fit() {
    editor.rows = editor.value.split("\n").length + 1;
  }

  /** Show the editor with this code, or with `null` the page's own listing. */
  function open(code) {
    editor.value = code ?? original;
    listing.hidden = code !== null;
    editor.hidden = code === null;
    fit();
  }

  function edit() {
    open(editor.value);
    editor.focus();
  }

  function reset() {
    if (running) stopPython();
    example.code = original;
    remember(key, null);
    open(null);
    show("");
  }

  function show(message, failed = false) {
    result.textContent = message;
    result.classList.toggle("failed", failed);
  }

  async function run() {
    if (running) return stopPython();
    const code = editor.value;
    running = true;
    start.textContent = "Stop";
    show("Loading Python…");
    try {
      const details = { code, exercise, earlier: earlier.map((each) => each.code) };
      const { text, ok } = await callPython("console", details, show);
      if (ok) example.code = code;
      show(text || "Done. Nothing was printed.", !ok);
      start.textContent = verb;
    } catch (error) {
      show(error.message, error.failed);
      start.textContent = error.failed ? "Retry" : verb;
    }
    running = false;
  }

  open(recall(key));
  const tools = make("div", { class: "tools" }, button("Edit", edit), start, button("Reset", reset));
  block.append(editor, tools, result);
}

for (const block of document.querySelectorAll(".runnable, .exercise")) enable(block);
