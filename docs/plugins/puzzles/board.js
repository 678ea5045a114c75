// One puzzle on the page: its answer, its history, its buttons and its score.
//
// A kind's script exports judge(puzzle, answer), layers(puzzle, answer) and view(puzzle, panels,
// board). ramps.js shows what a view holds.

import { button, make } from "../theme/dom.js";
import { PUZZLES, ROOT, recall, remember, watch } from "../work/storage.js";
import { handles } from "./handles.js";
import { counted, isAllowed } from "./network.js";
import { Panel, unitColour } from "./panel.js";
import { shareRow } from "./share.js";

export const nameOf = (section) => section.id.slice("puzzle-".length);
export const puzzleOf = (section) => JSON.parse(section.querySelector("script").textContent);

/** Return what par counts in an answer: its painted pixels, or its units. */
export function size({ kind }, { rows }) {
  return ["stencil", "nudge"].includes(kind) ? rows.flat().filter(Boolean).length : rows.length;
}

const PAUSE = 700; // milliseconds
const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");
const hasPar = (puzzle, view) => Boolean(view.noun) || puzzle.limits.rows[1] > 1;
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

export class Board {
  history = [];
  watching = false; // a solution or a friend's answer is on show, and not the reader's
  hinted = false;
  tested = false; // held-out points are on show

  constructor(section, puzzle, kind) {
    Object.assign(this, {
      section,
      puzzle,
      kind,
      name: nameOf(section),
      title: section.dataset.title,
    });
    const panels = [...section.querySelectorAll("svg[data-frame]")].map((svg) => new Panel(svg));
    this.view = kind.view(puzzle, panels, this);
    this.handles = handles(panels[0], puzzle.limits, this);
    this.share = shareRow(this);
    this.addControls();
    this.load();
    watch(PUZZLES, (key) => key === PUZZLES + this.name && this.load());
    section.addEventListener("keydown", (event) => {
      if (event.key !== "z" || !(event.ctrlKey || event.metaKey) || this.watching) return;
      event.preventDefault();
      this.undo();
    });
  }

  addControls() {
    const { section, view, puzzle } = this;
    const [hint, solution] = section.querySelectorAll(":scope > details");
    const canAdd = puzzle.limits.rows[0] < puzzle.limits.rows[1];
    this.buttons = {
      add: button("Add a unit", () => this.add(), { class: "primary" }),
      test: button(view.test, () => this.test(), { class: "primary" }),
      undo: button("Undo", () => this.undo()),
      reset: button("Reset", () => this.commit(puzzle.start)),
      hint: button("Hint", () => this.toggleHint(), { "aria-expanded": false }),
      solve: button("Solution", () => this.playSolution()),
      back: button("", () => this.stopWatching(true), { class: "primary" }),
      best: button("My best answer", () => this.commit(this.best)),
    };
    const { add, test, undo, reset, solve, back, best } = this.buttons;
    const making = [canAdd ? add : "", view.test ? test : "", ...(view.tools ?? [])];
    const count = make("span");
    const part = (style, ...children) => make("div", { class: style }, ...children);
    this.parts = {
      score: make("b"),
      count,
      spoken: make("p", { role: "status", class: "visually-hidden" }),
      editing: make(
        "div",
        {},
        part("tools puzzle-tools", ...making, count),
        part("tools", undo, reset, this.buttons.hint, solve, best),
      ),
      whose: make("span"),
      hint: part(
        "puzzle-hint",
        ...hint.querySelectorAll(":scope > :not(summary)"),
        view.hint ?? "",
      ),
      praise: make("b"),
      reason: solution.querySelector("p"),
      formula: part("puzzle-formula"),
      notice: make("p", { class: "puzzle-notice", role: "alert" }),
    };
    const parts = this.parts;
    parts.watching = part("tools puzzle-tools", back, parts.whose);
    parts.success = part("puzzle-success", parts.praise, parts.reason);
    hint.remove();
    solution.remove();
    section
      .querySelector(".puzzle-board")
      .append(
        part(
          "puzzle-side",
          part("puzzle-score", parts.score),
          this.handles.steppers,
          parts.editing,
          parts.watching,
          parts.notice,
          parts.success,
          parts.hint,
          parts.formula,
          part("puzzle-help", view.help, hasPar(puzzle, view) ? " Par is our solution's count." : ""),
          this.share.element,
          parts.spoken,
        ),
      );
  }

  /** Take up the kept work. Another tab, or a file that the reader opened, may have changed it. */
  load() {
    const kept = recall(PUZZLES + this.name);
    const fits = isAllowed(this.puzzle, kept?.answer);
    const answer = fits ? kept.answer : this.puzzle.start;
    if (this.answer && !same(answer, this.answer)) this.history.push(this.answer);
    this.answer = answer;
    const right =
      isAllowed(this.puzzle, kept?.solved) && this.kind.judge(this.puzzle, kept.solved).solved;
    this.best = right ? kept.solved : undefined;
    this.tested = same(answer, this.best);
    const changed =
      "This puzzle has changed, and your kept answer no longer fits. Your first move replaces it.";
    this.parts.notice.textContent = kept && !fits ? changed : "";
    if (!this.watching) this.show(answer);
  }

  verdict() {
    return this.kind.judge(
      this.puzzle,
      this.shown,
      this.watching || (this.tested && this.shown === this.answer),
    );
  }

  /** Show an answer in the middle of a drag, or of a solution's play. */
  preview(answer) {
    this.shown = answer;
    this.settled = false;
    this.draw();
  }

  show(answer) {
    this.shown = answer;
    this.settled = true;
    this.draw();
    this.share.update();
  }

  /** Make an answer the reader's own. */
  commit(answer) {
    if (same(answer, this.answer)) {
      this.show(this.answer);
      return;
    }
    this.history.push(this.answer);
    this.keep(answer);
  }

  keep(answer, tested = false) {
    Object.assign(this, { answer, shown: answer, tested });
    const isBetter = !this.best || size(this.puzzle, answer) < size(this.puzzle, this.best);
    if (isBetter && this.verdict().solved) {
      this.best = answer;
      this.revealSuccess();
    }
    const page = location.pathname.slice(ROOT.pathname.length).replace(/index\.html$/, "");
    const solved = this.best ?? recall(PUZZLES + this.name)?.solved;
    const saved = remember(PUZZLES + this.name, { page, answer, solved });
    this.parts.notice.textContent = saved
      ? ""
      : "This browser is not keeping your work. Share your answer to save it.";
    this.show(answer);
    this.speak();
    this.section.dispatchEvent(new Event("answer", { bubbles: true }));
  }

  /** On a phone the praise may lie below the screen. Go there once the reader's hand is still. */
  revealSuccess() {
    const [answer, from] = [this.answer, scrollY];
    setTimeout(() => {
      const behavior = lessMotion.matches ? "auto" : "smooth";
      const inView = this.parts.score.getBoundingClientRect().bottom < innerHeight;
      if (this.shown === answer && scrollY === from && inView) {
        this.parts.success.scrollIntoView({ block: "nearest", behavior });
      }
    }, PAUSE);
  }

  undo() {
    if (this.history.length) this.keep(this.history.pop());
  }

  test() {
    this.keep(this.answer, true);
  }

  add() {
    const { rows, offset } = this.answer;
    this.commit({ rows: [...rows, this.view.fresh(this.answer)], offset });
    this.handles.focus(rows.length);
  }

  remove(row) {
    this.commit({ ...this.answer, rows: this.answer.rows.toSpliced(row, 1) });
    this.buttons.add.focus({ preventScroll: true });
  }

  toggleHint() {
    this.hinted = !this.hinted;
    this.buttons.hint.ariaExpanded = this.hinted;
    this.draw();
    if (this.hinted) this.parts.spoken.textContent = this.parts.hint.textContent;
  }

  /** Show someone else's answer. The reader's own stays as it is, and so does what they solved. */
  watch(answer, whose, wayBack) {
    cancelAnimationFrame(this.frame);
    this.watching = true;
    this.parts.whose.textContent = whose;
    this.buttons.back.textContent = wayBack;
    this.show(answer);
  }

  stopWatching(byReader) {
    cancelAnimationFrame(this.frame);
    this.watching = false;
    this.show(this.answer);
    if (!byReader) return;
    if (location.hash.startsWith("#play=")) history.replaceState(null, "", `#${this.section.id}`);
    this.buttons.solve.focus({ preventScroll: true });
    this.speak();
  }

  playSolution() {
    const { solution } = this.puzzle;
    const duration = lessMotion.matches
      ? 0
      : Math.min(700 * (size(this.puzzle, solution) + 1), 4000);
    const started = performance.now();
    const advance = () => {
      const elapsed = performance.now() - started;
      if (elapsed < duration) {
        this.preview(this.view.partway(elapsed / duration));
        this.frame = requestAnimationFrame(advance);
      } else {
        this.show(solution);
        this.speak();
      }
    };
    this.watch(solution, "A solution. Yours is kept.", "Back to my answer");
    this.buttons.back.focus({ preventScroll: true });
    advance();
  }

  speak() {
    const { score, success, praise, reason, formula, spoken } = this.parts;
    const said = [`${score.textContent}.`];
    if (this.watching) said.push(`${formula.textContent}.`);
    if (!success.hidden) said.push(praise.textContent, reason.textContent);
    spoken.textContent = said.join(" ");
  }

  draw() {
    const { puzzle, view, parts, buttons, shown, watching } = this;
    const verdict = this.verdict();
    const won = verdict.solved && this.settled;
    this.handles.draw(watching ? [] : view.handles(shown));
    view.draw(shown, verdict, this.handles.chosenRow());
    this.section.classList.toggle("right", verdict.solved);
    this.section.classList.toggle("won", won && !watching);
    this.section.classList.toggle("untouched", !this.history.length && shown === puzzle.start);

    const [used, par] = [size(puzzle, shown), size(puzzle, puzzle.solution)];
    const showsPar = hasPar(puzzle, view);
    const amount = puzzle.budget
      ? `${used} of ${puzzle.budget} pixels`
      : counted(used, view.noun ?? "unit");
    parts.score.textContent = verdict.text;
    parts.count.textContent = showsPar ? `${amount} · par ${par}` : "";
    parts.praise.textContent = watching ? "" : praise(used, par, showsPar);
    parts.success.hidden = !won;
    parts.hint.hidden = !this.hinted || won;
    parts.editing.hidden = watching;
    parts.watching.hidden = !watching;
    buttons.add.disabled = shown.rows.length >= puzzle.limits.rows[1];
    buttons.undo.disabled = !this.history.length;
    buttons.reset.disabled = same(this.answer, puzzle.start);
    buttons.best.hidden = !this.best || same(this.best, this.answer) || won;
    parts.formula.replaceChildren(...formula(view.formula(shown), shown.rows.length));
  }
}

function praise(used, par, showsPar) {
  if (!showsPar) return "Solved!";
  if (used > par) return `Solved with ${used}! It can be done with ${par}.`;
  return used < par ? `Solved, ${par - used} under par!` : "Solved, at par!";
}

/** Return the nodes of a formula, with each unit's term in its colour. */
function formula([before = "", terms, after = ""], units) {
  if (!terms) return [before];
  const spans = terms.map((term, k) =>
    make("span", { style: k < units && term ? `--colour: ${unitColour(k)}` : null }, term.trim()),
  );
  return [before, ...(terms.some(Boolean) ? spans.flatMap((span) => [span, " "]) : ["0 "]), after];
}
