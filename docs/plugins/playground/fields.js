// Boxes for numbers. Python reads what is typed, and no reply overwrites what is being typed.

/** Write a number in few enough characters that its box shows its size. */
function written(value, digits) {
  const rounded = Number(value.toPrecision(digits));
  const text = String(rounded);
  return (/^-?0\.000\d{4}/.test(text) ? rounded.toExponential() : text).replace(/^-/, "−");
}

/** Make `input` call `commit(text)`, which returns a promise of a reply. Return `show(value)`. */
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
