// Small helpers for the playground's page.

export const part = (name) => document.getElementById(`pg-${name}`);

/** Changing nothing costs no layout, and keeps the reader's selection. */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export function setAttribute(element, name, value) {
  if (element.getAttribute(name) !== String(value)) element.setAttribute(name, value);
}

export const unitColour = (unit) => `var(--unit${unit % 6})`;

let fading = 0;

/** Show a message. An error stays until the next change, and a note fades. */
export function say(text, kind = "note") {
  clearTimeout(fading);
  setText(part("message"), text);
  part("status").dataset.kind = text ? kind : "";
  if (text && kind === "note") fading = setTimeout(say, 3000 + 60 * text.length, "");
}
