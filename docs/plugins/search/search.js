// On a narrow screen the theme pins the page while search is open, and afterwards scrolls back
// to where it was. Unpin it before a result is followed, so that one on this page stays in view.
document.querySelector(".md-search-result")?.addEventListener("click", ({ target }) => {
  if (!target.closest("a")) return;
  const place = -Number.parseFloat(document.body.style.top);
  document.body.removeAttribute("data-md-scrolllock");
  document.body.style.top = "";
  if (place) scrollTo(0, place); // for the Back button
});
