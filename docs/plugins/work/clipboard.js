import { button } from "../theme/dom.js";

/** A button that copies what `code` returns, and then says so with the `note`. */
export function copyButton(code, note = () => "") {
  const element = button("Copy", async () => {
    try {
      await navigator.clipboard.writeText(`${code()}\n`);
      element.textContent = `Copied${note()}`;
    } catch {
      element.textContent = "The browser refused to copy";
    }
    setTimeout(() => (element.textContent = "Copy"), 2500);
  });
  return element;
}
