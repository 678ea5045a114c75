// One example or exercise: its editor, its buttons, and the reader's work on it.

import { button, make } from "../theme/dom.js";
import { stopPython } from "../runtime/python.js";
import { makeEditor, withoutPrompts } from "./editor.js";
import { runBlock } from "./running.js";
import { keyOf, store } from "./work.js";

/** A button that copies what `code` returns. */
export function copyButton(code, note = () => "") {
  const element = button("Copy", async () => {
    try {
      await navigator.clipboard.writeText(`${code()}\n`);
      element.textContent = `Copied${note()}`;
    } catch {
      element.textContent = "The browser refused to copy";
    }
    setTimeout(() => (element.textContent = "Copy"), 2500);
  });
  return element;
}

export class Block {
  /** `before` holds the blocks higher on the page. `changed` is called after any edit. */
  constructor(element, before, changed) {
    const text = element.querySelector("pre code").textContent.trimEnd();
    const examples = before.filter((each) => !each.exercise);
    this.element = element;
    this.changed = changed;
    this.exercise = element.matches(".exercise") ? element.id.replace("exercise-", "") : "";
    this.runnable = element.matches(".runnable, .exercise");
    this.original = withoutPrompts(text);
    this.raises = /^Traceback/m.test(text); // on purpose
    this.judge = document.getElementById(`judge-${this.exercise}`)?.content.textContent ?? "";
    this.alone = element.matches(".exercise, .success *"); // an exercise, or a solution
    this.above = this.alone ? [] : examples.filter((each) => each.runnable && !each.alone);
    this.earlier = examples.filter((each) => each.runnable);
    this.work = {};

    // To run elsewhere, the code needs the examples above it too.
    const needed = () => (this.runnable ? this.above : examples).filter((each) => !each.raises);
    const copy = copyButton(
      () => [...needed(), this].map((each) => withoutPrompts(each.code)).join("\n\n"),
      () => (needed().length ? ", with the code above" : ""),
    );
    this.tools = make("div", { class: "tools" }, copy);
    element.append(this.tools);
    if (this.runnable) this.#addControls();
  }

  get code() {
    return this.work.code ?? this.original;
  }

  get edited() {
    return this.code !== this.original;
  }

  /** All the code that a run uses. */
  get program() {
    return JSON.stringify([...this.above, this].map((each) => each.code));
  }

  #addControls() {
    const { element, exercise, original, earlier: above } = this;
    this.key = keyOf(exercise, original, above.filter((b) => b.original === original).length);
    this.name = exercise ? "Exercise" : `Example ${above.length + 1}`;
    this.verb = exercise ? "Check" : "Run";
    element.id ||= `example-${above.length + 1}`;
    this.listing = element.querySelector("pre");
    this.hint = make("small", { id: `${element.id}-hint`, class: "hint" });
    this.editor = makeEditor({
      label: `Python code of ${this.name.toLowerCase()}`,
      hint: this.hint.id,
      changed: () => this.#save({ code: this.editor.value, undo: undefined }),
      run: () => this.#run(),
      leave: () => this.start.focus(),
    });
    this.start = button(this.verb, () => this.#run(), { class: "primary" });
    // A second click of a double click must not undo the first.
    this.reset = button("Reset", (event) => event.detail < 2 && this.#resetOrUndo());
    this.stop = button("Stop", () => stopPython());
    this.label = make("span", { class: "label" });
    this.result = make("output", { class: "result" });
    this.tools.prepend(this.start, button("Edit", () => this.#edit()));
    this.tools.append(this.reset, this.stop, this.label);
    this.tools.before(this.editor, this.hint);
    element.append(this.result);
    this.listing.addEventListener("click", () => getSelection().isCollapsed && this.#edit());
    // The theme would take "s" or "/" as a wish to search.
    element.addEventListener("keydown", (event) => event.stopPropagation());
  }

  /** Take up what is stored, unless the screen holds work that could not be stored. */
  load(work = {}) {
    if (!this.unsaved) this.work = work;
  }

  #save(change) {
    const { key, original } = this;
    const work = { ...this.work, ...change, key, original };
    if (work.code === original) work.code = undefined;
    this.unsaved = !store(key, work, this.work.key);
    this.work = work;
    this.changed();
  }

  #edit() {
    this.editing = true;
    this.draw();
    this.editor.focus();
  }

  #resetOrUndo() {
    if (this.running) stopPython();
    this.editing = false;
    this.result.replaceChildren();
    this.#save({ code: this.work.undo, undo: this.work.code });
  }

  async #run() {
    const { program, code } = this;
    if (this.running?.program === program) return;
    const run = { program, status: "" };
    this.running = run;
    const { verdict, failed } = await runBlock(this, this.result, (status) => {
      run.status = status;
      this.shown = program;
      this.draw();
    });
    if (this.running !== run) return;
    this.running = null;
    this.start.textContent = failed ? "Retry" : this.verb;
    if (document.activeElement === this.stop) this.start.focus();
    if (verdict?.correct) this.#save({ solved: code });
    this.draw();
    // Bring the result into view, unless the reader has moved on.
    const { top } = this.tools.getBoundingClientRect();
    if (top > 0 && top < innerHeight) this.result.scrollIntoView({ block: "nearest" });
  }

  draw() {
    const { editor, work, code, running } = this;
    this.editing ||= this.edited;
    this.listing.hidden = this.editing;
    editor.hidden = this.hint.hidden = !this.editing;
    if (editor.value !== code) editor.value = code;
    editor.rows = code.split("\n").length + 1;
    this.hint.textContent = this.#hint();
    this.reset.textContent = work.undo == null ? "Reset" : "Undo reset";
    this.stop.hidden = !running;
    this.result.ariaBusy = Boolean(running);

    const stale = this.shown !== this.program;
    this.result.classList.toggle("stale", stale);
    const solved = work.solved === code;
    const state = work.solved == null ? this.edited && "edited" : solved ? "solved ✓" : "solved before";
    this.label.textContent = running?.status ?? (state ? `${this.name}, ${state}` : this.name);
    this.element.classList.toggle("solved", solved);
  }

  #hint() {
    if (this.unsaved) return "This browser did not let the page keep your edit. Copy it to keep it.";
    if (this.edited && this.work.original !== this.original) {
      return "The page's own code has changed since your edit. Reset shows it, and can be undone.";
    }
    return `Tab indents, Esc leaves the editor, and Ctrl+Enter ${this.verb.toLowerCase()}s.`;
  }
}
