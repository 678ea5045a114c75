// What the parts of the playground's page share: finding elements, messages, and number boxes.

export const part = (name) => document.getElementById(`pg-${name}`);

/** Changing nothing costs no layout, and keeps the reader's selection. */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export function setAttribute(element, name, value) {
  if (element.getAttribute(name) !== String(value)) element.setAttribute(name, value);
}

export const unitColour = (unit) => `var(--unit${unit % 6})`;

/** Return the colour of one of a surface's bands, given its shade from 0 to 1. */
export const bandColour = (shade) => `color-mix(in srgb, var(--unit2) ${100 * shade}%, var(--paper))`;

let fading = 0;

/** Show a message. An error stays until the next change, and a note fades. */
export function say(text, kind = "note") {
  clearTimeout(fading);
  setText(part("message"), text);
  part("status").dataset.kind = text ? kind : "";
  if (text && kind === "note") fading = setTimeout(say, 3000 + 60 * text.length, "");
}

/** Write a number in few enough characters that its box shows its size. */
function written(value, digits) {
  const rounded = Number(value.toPrecision(digits));
  const text = String(rounded);
  return (/^-?0\.000\d{4}/.test(text) ? rounded.toExponential() : text).replace(/^-/, "−");
}

/**
 * Make `input` call `commit(text)`, which returns a promise of a reply. Return `show(value)`.
 * Python reads what is typed, and no reply overwrites what is being typed.
 */
export function field(input, commit) {
  let text = ""; // of the value that Python has
  let typing = false;
  let unanswered = 0;

  function refresh() {
    if (typing || unanswered) return;
    input.removeAttribute("aria-invalid");
    if (input.value === text) return;
    const selected = input === document.activeElement && input.selectionStart < input.selectionEnd;
    input.value = text;
    if (selected) input.select();
  }

  async function finish() {
    if (!typing) return;
    typing = false;
    unanswered++;
    const { error } = await commit(input.value);
    unanswered--;
    if (error) input.setAttribute("aria-invalid", "true");
    else refresh();
  }

  Object.assign(input, { autocomplete: "off", spellcheck: false });
  input.addEventListener("input", () => {
    typing = true;
    input.removeAttribute("aria-invalid");
  });
  input.addEventListener("focus", () => input.select());
  input.addEventListener("blur", finish);
  input.addEventListener("keydown", (event) => {
    const undoing = (event.ctrlKey || event.metaKey) && /^[zy]$/i.test(event.key);
    if (typing && (undoing || event.key === "Escape")) event.stopPropagation();
    if (event.key === "Enter") finish();
    if (event.key === "Escape") {
      typing = false;
      refresh();
    }
  });

  return (value, digits = 15) => {
    const same = text === written(value, digits);
    text = written(value, digits);
    if (!same) refresh();
  };
}
