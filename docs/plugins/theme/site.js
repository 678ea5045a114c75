// Loaded by every page.

const schemeButton = document.querySelector("#switch-scheme");
const isDark = () => document.body.dataset.mdColorScheme === "slate";
schemeButton.ariaPressed = isDark();
schemeButton.addEventListener("click", () => {
  const scheme = isDark() ? "default" : "slate";
  document.body.dataset.mdColorScheme = scheme;
  schemeButton.ariaPressed = isDark();
  __md_set("__palette", { color: { scheme } }); // Material's, and writes to local storage
});

// A link to this page would leave the contents open over the passage.
const contents = document.querySelector("#site-contents");
contents.addEventListener("click", ({ target }) => {
  if (target.closest("a")) contents.hidePopover();
});
contents.addEventListener("toggle", () => {
  contents.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
});

async function openSearch() {
  (await import("../search/search.js")).open();
}
document.querySelector("#open-search").addEventListener("click", openSearch);
document.addEventListener("keydown", (event) => {
  // Only when nothing has the focus, so that "1/2" can be typed anywhere.
  if (event.key !== "/" || event.target !== document.body) return;
  event.preventDefault();
  openSearch();
});

// Whatever scrolls sideways must be reachable by keyboard.
const overflow = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
  }
});
for (const box of document.querySelectorAll("div.maths, table, pre > code")) overflow.observe(box);
