// Starts the playground, and handles what belongs to no one part of it: links, Undo and Redo.

import "./choice.js"; // first, so that it lets go of a unit before the others find it gone
import "./plot.js";
import "./pointer.js";
import "./diagram.js";
import "./files.js";
import "./tasks.js";
import { act, LINK, on } from "./engine.js";
import { part, say, setText } from "./page.js";
import { stopAnd } from "./player.js";

const hasLink = () => location.hash.startsWith(LINK);
const openLink = () => stopAnd("link", { text: location.hash.slice(LINK.length) });

async function start() {
  if (hasLink() && part("app").hidden) await openLink();
  if (!part("retry").hidden || (await act("look")).error) return;
  document.getElementById("figure-waiting").hidden = true;
  part("app").hidden = false;
}

for (const name of ["undo", "redo"]) part(name).addEventListener("click", () => stopAnd(name));
addEventListener("keydown", (event) => {
  const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
  if ((key !== "z" && key !== "y") || event.target.closest("form, dialog")) return;
  event.preventDefault();
  stopAnd(key === "y" || event.shiftKey ? "redo" : "undo");
});
addEventListener("hashchange", () => hasLink() && openLink());
part("help").addEventListener("click", (event) => {
  event.preventDefault();
  location.replace(part("help").href); // or Back would open a link again, over the changes to it
});
part("dismiss").addEventListener("click", () => say(""));
part("retry").addEventListener("click", () => {
  part("retry").hidden = true;
  start();
});

on("settings", ({ settings, canUndo, canRedo }) => {
  setText(part("title"), settings.title);
  part("undo").toggleAttribute("disabled", !canUndo);
  part("redo").toggleAttribute("disabled", !canRedo);
});

start();
