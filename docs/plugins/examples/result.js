// Shows what a run gave. Nothing from Python ever becomes markup in the page.

import { make } from "../theme/dom.js";

const PLAYGROUND = new URL("../../playground/", import.meta.url);
const drawings = new WeakMap(); // the SVG that each image shows

/** An image runs no script and fetches nothing. It cannot see the page's colours, so copy them. */
function paint(image) {
  const page = getComputedStyle(document.body);
  const svg = drawings.get(image).cloneNode(true);
  const text = () => new XMLSerializer().serializeToString(svg);
  for (const name of new Set(text().match(/(?<=var\()--[\w-]+/g))) {
    svg.style.setProperty(name, page.getPropertyValue(name));
  }
  image.src = `data:image/svg+xml,${encodeURIComponent(text())}`;
}

new MutationObserver(() => document.querySelectorAll(".result img").forEach(paint)).observe(
  document.body,
  { attributeFilter: ["data-md-color-scheme"] },
);

function image(text) {
  const parsed = new DOMParser().parseFromString(text, "image/svg+xml");
  const svg = parsed.documentElement;
  if (!(svg instanceof SVGSVGElement) || parsed.querySelector("parsererror")) {
    return make("samp", {}, text);
  }
  const [alt, width, height] = ["aria-label", "width", "height"].map((k) => svg.getAttribute(k));
  const element = make("img", { alt: alt ?? "A picture that your code drew", width, height });
  drawings.set(element, svg);
  paint(element);
  return element;
}

export function addText(result, text) {
  if (!result.lastChild?.matches("samp.printed")) {
    result.append(make("samp", { class: "printed", tabindex: 0 }));
  }
  result.lastChild.append(text);
}

/** Add a picture, the name of what it shows, and a link. Any of them may be missing. */
export function addPicture(result, { picture, name, link }, kind = "") {
  const box = make("span", { class: `drawn ${kind}` });
  if (picture) box.append(image(picture));
  if (name) box.append(make("code", {}, name), " ");
  if (link?.startsWith("#")) {
    box.append(make("a", { href: PLAYGROUND + link }, "Open in the playground"));
  }
  if (box.firstChild) result.append(box);
}

export function addNote(result, kind, ...content) {
  result.append(make("span", { class: kind }, ...content));
}

export function addVerdict(result, verdict) {
  addNote(result, `verdict ${verdict.correct ? "right" : "failed"}`, verdict.text);
  addPicture(result, verdict, "judged");
}
