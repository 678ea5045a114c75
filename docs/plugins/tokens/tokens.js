// Lights the units of the token that the reader taps, and rings those of the one before.

const unitsOf = (token) => token.dataset.dots.split("M").slice(1);

function show(figure, token) {
  const before = figure.querySelector(".tokens [aria-pressed=true]");
  if (before === token) return;
  before.ariaPressed = false;
  token.ariaPressed = true;
  figure.querySelector("[data-on]").setAttribute("d", token.dataset.dots);
  for (const rings of figure.querySelectorAll("[data-before]")) rings.setAttribute("d", before.dataset.dots);
  const ringed = new Set(unitsOf(before));
  const shared = unitsOf(token).filter((unit) => ringed.has(unit)).length;
  figure.querySelector("output").textContent =
    `${token.dataset.text} It shares ${shared} with “${before.textContent}”, whose units are ringed.`;
}

for (const token of document.querySelectorAll(".tokens button")) {
  token.disabled = false; // without this script, the words are only to be read
  token.addEventListener("click", () => show(token.closest("figure"), token));
}
