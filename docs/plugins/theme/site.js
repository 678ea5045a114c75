// Loaded by every page.

// The theme turns the page at these keys, so "0.5" typed outside a box would leave it.
document.addEventListener("keydown", (event) => {
  if (/^[np.,]$/.test(event.key)) event.stopPropagation();
});

// Whatever scrolls sideways must be reachable by keyboard.
const overflow = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
  }
});
addEventListener("load", () => {
  // By now the theme has wrapped the tables.
  for (const box of document.querySelectorAll("div.maths, .md-typeset__scrollwrap, pre > code")) {
    overflow.observe(box);
  }
});
