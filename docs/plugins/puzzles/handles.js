// The knobs on a picture, and the buttons that step the chosen one.
//
// A kind describes each knob as { name, row, style, at, fields, dragged, flipped, sideways }.
// `row` is its unit's index, and is absent for the offset. `at` is its place on the first panel.
// `fields` lists the numbers that it sets, as [name, column]. `dragged(place)` returns its row's
// new numbers, or the new offset. `sideways` says that it moves only across.

import { drag, pointIn } from "../figures/touch.js";
import { button, make } from "../theme/dom.js";
import { clamp, indexOfLargest, number, snap } from "./network.js";
import { unitColour } from "./panel.js";

const REACH = 24; // screen pixels from a knob's centre within which it can be grabbed
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowDown: [1, -1], ArrowUp: [1, 1] };

export function handles({ svg }, limits, board) {
  const knobs = new Map();
  const steppers = make("div", { class: "tools puzzle-steppers" });
  let [list, chosen, held, steppersFor] = [[], null, null, null];
  const named = (name) => list.find((handle) => handle.name === name);

  function changed({ row }, values) {
    const { rows, offset } = board.answer;
    if (row === undefined) return { rows, offset: snap(values, limits.offset) };
    const snapped = values.map((value, column) => snap(value, limits.columns[column]));
    return { rows: rows.with(row, snapped), offset };
  }

  function step(handle, [name, column], direction) {
    const { rows, offset } = board.answer;
    if (handle.row === undefined) {
      board.commit(changed(handle, offset + direction * limits.offset[2]));
      return;
    }
    let value = rows[handle.row][column] + direction * limits.columns[column][2];
    if (name === "angle") value = (value + 360) % 360;
    board.commit(changed(handle, rows[handle.row].with(column, value)));
  }

  const flip = (handle) => board.commit(changed(handle, handle.flipped));
  const canRemove = (handle) => handle.row !== undefined && limits.rows[0] === 0;

  function choose(name) {
    chosen = name;
    board.draw();
  }

  function onKey(event, handle) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS[event.key];
    if (arrow) step(handle, handle.fields[arrow[0]] ?? handle.fields[0], arrow[1]);
    else if (["Enter", " "].includes(event.key) && handle.flipped) flip(handle);
    else if (["Delete", "Backspace"].includes(event.key) && canRemove(handle))
      board.remove(handle.row);
    else return;
    event.preventDefault();
  }

  /** Return the knob under a pointer. Of two at one place, that is the chosen one. */
  function under(event) {
    const [x, y] = pointIn(svg, event);
    const scale = svg.getScreenCTM().a;
    const nearness = list.map(({ at, row }) => {
      const preference = row === named(chosen)?.row ? 1 : 0;
      return REACH + preference - scale * Math.hypot(at[0] - x, at[1] - y);
    });
    return Math.max(...nearness) > 0 ? list[indexOfLargest(nearness)] : null;
  }

  drag(svg.parentElement, {
    holds: (event) => under(event) && !under(event).sideways,
    start(event) {
      const handle = under(event);
      if (!handle) return false;
      const from = pointIn(svg, event);
      held = { handle, from, moved: false };
      choose(handle.name);
    },
    move(event) {
      const { handle, from } = held;
      const shift = pointIn(svg, event).map((value, k) => value - from[k]);
      held.moved ||= Math.hypot(...shift) > 3;
      if (!held.moved || !named(handle.name)) return; // a key may have removed its unit
      board.preview(changed(handle, handle.dragged(handle.at.map((value, k) => value + shift[k]))));
    },
    end(event) {
      knobs.get(chosen)?.focus({ preventScroll: true });
      board.commit(event.type === "pointercancel" ? board.answer : board.shown);
    },
  });
  // A press would otherwise focus whichever knob is on top, and not the nearest.
  svg.parentElement.addEventListener(
    "mousedown",
    (event) => under(event) && event.preventDefault(),
  );

  const fieldValue = ({ row }, [, column]) => board.shown.rows[row]?.[column] ?? board.shown.offset;
  const colour = ({ row }) => (row === undefined ? "var(--ink)" : unitColour(row));

  function drawKnob(handle) {
    const { name, at, fields, row } = handle;
    if (!knobs.has(name)) {
      const knob = make("div", {
        role: "slider",
        tabindex: 0,
        "aria-label": name,
        class: `knob ${handle.style}`,
        keydown: (event) => onKey(event, named(name)),
        focus: () => choose(name),
      });
      // The offset's knob comes last in the list, and so it does for the Tab key.
      svg.parentElement.insertBefore(knob, knobs.get(list.at(-1).name) ?? null);
      knobs.set(name, knob);
    }
    const knob = knobs.get(name);
    const { width, height } = svg.viewBox.baseVal;
    const [low, high] = row === undefined ? limits.offset : limits.columns[fields[0][1]];
    const words = fields.map((field) => `${field[0]} ${number(fieldValue(handle, field))}`);
    knob.style.cssText = `--colour: ${colour(handle)};
      left: ${clamp((100 * at[0]) / width, 0, 100)}%; top: ${clamp((100 * at[1]) / height, 0, 100)}%`;
    knob.ariaValueMin = low;
    knob.ariaValueMax = high;
    knob.ariaValueNow = fieldValue(handle, fields[0]);
    knob.ariaValueText = words.join(", ") + (handle.note ?? "");
    knob.classList.toggle("chosen", name === chosen);
  }

  function drawSteppers(handle) {
    if (steppersFor !== handle?.name) {
      steppersFor = handle?.name;
      steppers.replaceChildren(...(handle ? stepButtons(handle) : []));
    }
    for (const [k, value] of steppers.querySelectorAll("b").entries()) {
      value.textContent = number(fieldValue(handle, handle.fields[k]));
    }
  }

  function stepButtons(handle) {
    const now = () => named(handle.name);
    const buttons = handle.fields.map((field) =>
      make(
        "span",
        { style: `--colour: ${colour(handle)}` },
        button("−", () => step(now(), field, -1), { "aria-label": `Lower the ${field[0]}` }),
        make("span", {}, `${field[0]} `, make("b")),
        button("+", () => step(now(), field, 1), { "aria-label": `Raise the ${field[0]}` }),
      ),
    );
    if (handle.flipped) buttons.push(button("Flip", () => flip(now())));
    if (canRemove(handle)) buttons.push(button("Remove", () => board.remove(handle.row)));
    return buttons;
  }

  return {
    steppers,
    chosenRow: () => named(chosen)?.row,
    focus: (row) =>
      knobs.get(list.find((each) => each.row === row)?.name)?.focus({ preventScroll: true }),
    draw(described) {
      list = described;
      for (const [name, knob] of knobs) {
        if (named(name)) continue;
        knobs.delete(name);
        knob.remove();
      }
      if (!named(chosen)) chosen = list[0]?.name;
      list.forEach(drawKnob);
      drawSteppers(named(chosen));
    },
  };
}
