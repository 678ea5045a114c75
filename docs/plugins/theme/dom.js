const SVG_TAG =
  /^(svg:?|(g|path|circle|ellipse|rect|line|polyline|polygon|text|tspan|defs|use|marker|mask|pattern|clipPath|linearGradient|radialGradient|stop|image)$)/;

/**
 * Make an element. Strings among the children become text, never markup. An attribute that is a
 * function listens for that event, and a null one is left out. "svg:title" is SVG's own title.
 */
export function make(tag, attributes = {}, ...children) {
  const element = SVG_TAG.test(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag.replace("svg:", ""))
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value != null) element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

export function button(label, click, attributes = {}) {
  return make("button", { type: "button", click, ...attributes }, label);
}
