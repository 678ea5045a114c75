// One example or exercise: its editor, its buttons, and the reader's work on it.

import { button, make } from "../theme/dom.js";
import { stopPython } from "../runtime/python.js";
import { copyButton } from "../work/clipboard.js";
import { versionsOf } from "../work/records.js";
import { CODE_HERE, remember } from "../work/storage.js";
import { editOnClick, makeEditor, withoutPrompts } from "./editor.js";
import { needed } from "./needs.js";
import { runBlock } from "./running.js";

export class Block {
  /** `before` holds the blocks higher on the page. `changed` is called after any edit. */
  constructor(element, before, changed) {
    this.element = element;
    this.changed = changed;
    this.transcript = element.querySelector("pre code").textContent.trimEnd();
    this.original = withoutPrompts(this.transcript);
    this.raises = /^Traceback/m.test(this.transcript); // on purpose
    this.exercise = element.matches(".exercise") ? element.id.replace("exercise-", "") : "";
    this.judge = document.getElementById(`judge-${this.exercise}`)?.content.textContent ?? "";
    this.runnable = element.matches(".runnable, .exercise");
    this.alone = element.matches(".exercise, .success *"); // an exercise, or a solution
    this.work = {};

    const shared = this.alone ? [] : before.filter((each) => !each.alone);
    this.above = shared.filter((each) => each.runnable); // what runs first
    const copy = this.#copyButton(this.runnable ? this.above : shared);
    this.tools = make("div", { class: "tools" }, copy);
    element.append(this.tools);
    if (this.runnable) this.#addControls(before.filter((each) => each.runnable && !each.exercise));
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

  /** To run elsewhere, the code may need some lines of the examples `above`. */
  #copyButton(above) {
    const plain = ({ code, transcript }) => ({ code: withoutPrompts(code), transcript });
    const lines = () => needed(plain(this).code, above.filter((each) => !each.raises).map(plain));
    return copyButton(
      () => [...lines(), plain(this).code].join("\n"),
      () => (lines().length ? ", with the lines that it needs" : ""),
    );
  }

  #addControls(earlier) {
    const { element, exercise, original } = this;
    // An exercise's work is kept by its name, and an example's by its code and its twins above.
    const twins = earlier.filter((each) => each.original === original).length;
    this.key = CODE_HERE + (exercise ? `exercise ${exercise}` : `${twins} ${original}`);
    this.name = this.alone ? "Solution" : `Example ${this.above.length + 1}`;
    if (exercise) this.name = "Exercise";
    this.verb = exercise ? "Check" : "Run";
    element.id ||= `example-${earlier.length + 1}`;
    this.listing = element.querySelector("pre");
    this.hint = make("small", { id: `${element.id}-hint`, class: "hint" });
    this.editor = makeEditor({
      label: `Python code of ${this.name.toLowerCase()}`,
      hint: this.hint.id,
      changed: () => this.#save({ code: this.editor.value }),
      run: () => this.#run(),
      leave: () => this.start.focus(),
    });
    this.start = button(this.verb, () => this.#run(), { class: "primary" });
    // A second click of a double click must not undo the first.
    this.reset = button("Reset", (event) => event.detail < 2 && this.#resetOrUndo());
    this.stop = button("Stop", () => stopPython());
    this.label = make("span", { class: "label" });
    this.result = make("output", { class: "result" });
    this.others = make("details", { class: "versions" });
    this.tools.prepend(this.start, button("Edit", () => this.#edit()));
    this.tools.append(this.reset, this.stop, this.label);
    this.tools.before(this.editor, this.hint);
    element.append(this.result, this.others);
    editOnClick(this.listing, this.editor, () => this.#edit());
    element.addEventListener("keydown", (event) => {
      const undoing = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key === "z";
      if (!undoing || !this.justReset || !this.#canUndoReset) return;
      event.preventDefault();
      this.#resetOrUndo();
      this.editor.focus();
    });
  }

  /** Take up what is stored, unless the screen holds work that could not be stored. */
  load(work = {}) {
    if (!this.unsaved) this.work = work;
  }

  #save(change) {
    const { key, original, work } = this;
    const changed = { ...work, versions: versionsOf(work), ...change };
    const { solved, network, versions } = changed;
    const code = changed.code === original ? undefined : changed.code;
    const record = { original, code, solved, network, versions };
    const empty = code == null && solved == null && !versions.length;
    this.unsaved = !remember(key, empty ? null : record);
    // Work that came from a reworded example moves to this one's key, once that has worked.
    if (!this.unsaved && work.key && work.key !== key) remember(work.key, null);
    this.work = { ...record, key: this.unsaved ? (work.key ?? key) : key };
    this.justReset = false;
    this.changed();
  }

  #edit() {
    this.editing = true;
    this.draw();
    this.editor.focus({ preventScroll: true });
  }

  /** Put other code in the editor. Whatever the reader had there is set aside, and never lost. */
  #swapIn(code) {
    if (this.running) stopPython();
    this.result.replaceChildren();
    const versions = versionsOf(this.work).filter((each) => each !== code && each !== this.code);
    if (this.edited) versions.push(this.code);
    this.editing = false;
    this.#save({ code, versions });
  }

  get #canUndoReset() {
    return !this.edited && versionsOf(this.work).length > 0;
  }

  #resetOrUndo() {
    const undoing = this.#canUndoReset;
    this.#swapIn(undoing ? versionsOf(this.work).at(-1) : this.original);
    this.justReset = !undoing;
    (this.reset.hidden ? this.start : this.reset).focus();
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
    if (verdict?.correct) this.#save({ solved: code, network: JSON.parse(verdict.network) });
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
    const keys = `Tab indents, Esc leaves the editor, and Ctrl+Enter ${this.verb.toLowerCase()}s.`;
    this.hint.textContent = this.#warning() ?? keys;
    this.hint.classList.toggle("keys", !this.#warning());
    this.reset.textContent = this.#canUndoReset ? "Undo reset" : "Reset";
    this.reset.hidden = !(this.editing || this.#canUndoReset || this.result.firstChild);
    this.stop.hidden = !running;
    this.result.ariaBusy = Boolean(running);

    const stale = this.shown !== this.program;
    this.result.classList.toggle("stale", stale);
    this.label.textContent = running?.status ?? this.name + this.#state();
    this.element.classList.toggle("solved", work.solved === code);
    this.#drawVersions();
  }

  #state() {
    if (this.work.solved === this.code) return ", solved ✓";
    if (this.work.solved != null) return ", solved before";
    return this.edited ? ", edited" : "";
  }

  /** List the solved answer and the code that was set aside, but for what the editor holds. */
  #drawVersions() {
    const { solved } = this.work;
    const all = new Set([solved, ...versionsOf(this.work).reverse()]);
    const texts = [...all].filter((text) => text != null && text !== this.code);
    this.others.hidden = !texts.length;
    const listed = JSON.stringify([solved, texts]);
    if (listed === this.listed) return;
    this.listed = listed;
    const rows = texts.flatMap((text) => {
      const use = button("Use this", () => {
        this.#swapIn(text);
        this.#edit();
      });
      const remove = button("Delete", () => {
        this.#save({ versions: versionsOf(this.work).filter((each) => each !== text) });
        this.start.focus();
      });
      const last = text === solved ? make("span", { class: "label" }, "Solved ✓") : remove;
      const listing = make("pre", {}, make("code", { tabindex: 0 }, text));
      return [listing, make("div", { class: "tools" }, use, last)];
    });
    const onlySolved = texts.length === 1 && texts[0] === solved;
    const title = onlySolved ? "Your solved answer" : `Your other versions (${texts.length})`;
    this.others.replaceChildren(make("summary", {}, title), ...rows);
  }

  #warning() {
    if (this.unsaved) {
      return "This browser did not let the page keep your edit. Copy it to keep it.";
    }
    if (this.work.solved === this.code && !this.work.network) {
      return "Press Check once more before you hand this in, so that your network is kept too.";
    }
    if (this.edited && this.work.original !== this.original) {
      return "The page's own code has changed since your edit. Reset shows it, and can be undone.";
    }
    return null;
  }
}
