// Paper has no links, so each lesson's address is written out.
for (const link of document.querySelectorAll(".sheet h2 a")) {
  const address = { className: "sheet-address", textContent: `Online at ${link.href}` };
  link.closest("h2").after(Object.assign(document.createElement("p"), address));
}

const print = Object.assign(document.createElement("button"), { textContent: "Print" });
print.addEventListener("click", () => window.print());
document.querySelector(".sheet-print")?.append(" · ", print);
