// The theme opens every folded box for printing. Note first which ones the reader left closed.
addEventListener(
  "beforeprint",
  () => {
    for (const box of document.querySelectorAll("details")) {
      if (!box.hasAttribute("data-printed")) box.dataset.printed = box.open ? "open" : "closed";
    }
  },
  { capture: true },
);
addEventListener("afterprint", () => {
  for (const box of document.querySelectorAll("details")) delete box.dataset.printed;
});

const print = Object.assign(document.createElement("button"), { textContent: "Print" });
print.addEventListener("click", () => window.print());
document.querySelector(".sheet-print")?.append(" · ", print);
