// Opens a table or a saved network, chosen or dropped on the page.

import { openTable } from "./chooser.js";
import { part, say } from "./page.js";
import { stopAnd } from "./player.js";

const MAX_BYTES = 10_000_000;

function open(file) {
  if (!file) return;
  if (file.size > MAX_BYTES) return say(`${file.name} is larger than the limit of 10 MB.`, "error");
  const reader = new FileReader();
  reader.onerror = () => say(`Could not read ${file.name}: ${reader.error.message}`, "error");
  reader.onload = () => {
    const [name, text] = [file.name, reader.result];
    if (/^\s*\{/.test(text) || /\.json$/i.test(name)) stopAnd("network", { name, text });
    else openTable(name, text);
  };
  reader.readAsText(file); // a byte order mark, as in Excel's "Unicode text", overrides UTF-8
}

for (const name of ["open", "open-table"]) {
  part(name).addEventListener("click", () => part("file").click());
}
part("file").addEventListener("change", ({ target }) => {
  open(target.files[0]);
  target.value = "";
});

const hasFile = (event) => event.dataTransfer.types.includes("Files");
addEventListener("dragover", (event) => hasFile(event) && event.preventDefault());
addEventListener("drop", (event) => {
  if (!hasFile(event)) return;
  event.preventDefault();
  open(event.dataTransfer.files[0]);
});
