// Takes a figure elsewhere as it now stands: as a link, as a frame for another page, or as a file.
//
// Version 1 of a link is ?v=1&at=0.9&at=-0.6&view=20,42#figure-name. There is one `at` for each
// slider, which names a stop, and a `view` if the picture can be turned.

import { button, make } from "../theme/dom.js";
import { cheapest, live, numberIn } from "./live.js";

const VERSION = "1";

const plain = (stop) => stop.replaceAll("−", "-");

function settingOf(moving) {
  if (!moving) return new URLSearchParams();
  const query = new URLSearchParams({ v: VERSION });
  moving.position.forEach((at, k) => {
    query.append("at", plain(moving.stops[k][Math.round(at)]));
  });
  if (moving.turn) query.set("view", moving.turn.view.map(Math.round));
  return query;
}

/** Return the index of the stop that a link names, or of the nearest to it. Past the ends, -1. */
function stopNamed(stops, name) {
  const exact = stops.map(plain).indexOf(name);
  const [numbers, wanted] = [stops.map(numberIn), Number.parseFloat(name)];
  const within = wanted >= Math.min(...numbers) && wanted <= Math.max(...numbers);
  return exact < 0 && within ? cheapest(numbers, (each) => Math.abs(each - wanted)) : exact;
}

/** Set a figure as its link says, or tell the reader that it cannot be done. */
export async function applySetting(figure, query) {
  const moving = await live(figure);
  if (!moving) return;
  const names = query.getAll("at");
  const position = moving.stops.map((stops, k) => stopNamed(stops, names[k]));
  const view = query.get("view")?.split(",").map(Number);
  const viewFits = !view || (view.length === 2 && view.every(Number.isFinite));
  if (query.get("v") === VERSION && !position.includes(-1) && viewFits) {
    moving.set(position);
    if (view) moving.turn?.turnTo(view);
  } else {
    const note = "This link's setting does not fit the figure, which is shown as it starts.";
    moving.readout.after(make("p", { role: "status" }, note));
  }
}

/** Show or hide the addresses of a figure or a question, each with a button that copies it. */
export async function toggleLinks(link, target) {
  link.ariaExpanded = link.ariaExpanded !== "true";
  if (link.ariaExpanded === "false") return target.querySelector(".links")?.remove();
  const moving = await live(target);
  const address = (file, flags, hash) => {
    const query = [...flags, settingOf(moving).toString()].filter(Boolean).join("&");
    return new URL(`${file}${query && `?${query}`}${hash}`, location.href).href;
  };
  const frame = () =>
    make("iframe", {
      src: address(`${target.id}.html`, [], ""),
      title: document.title,
      style: "width:100%;height:min(700px,90vh);border:0",
      loading: "lazy",
    }).outerHTML;
  const rows = [
    linkRow("In its page", () => address("./", [], `#${target.id}`)),
    linkRow("Enlarged", () => address("./", ["large"], `#${target.id}`)),
    linkRow("To embed", frame),
  ];
  const box = make("div", { class: "links" }, ...rows.map(({ row }) => row));
  target.append(box);
  // The sliders may move while the box is open.
  const watch = new MutationObserver(() => {
    if (!box.isConnected) watch.disconnect();
    for (const { update } of rows) update();
  });
  if (moving) watch.observe(moving.panels, { subtree: true, childList: true, attributes: true });
}

function linkRow(label, text) {
  const field = make("input", { readonly: "", focus: () => field.select() });
  const copy = button("Copy", async () => {
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
      copy.textContent = "Copied";
    } catch {
      copy.textContent = "Copy by hand";
    }
  });
  function update() {
    field.value = text();
    copy.textContent = "Copy";
  }
  update();
  const labelled = make("label", {}, make("span", {}, label), field);
  return { row: make("div", { class: "tools" }, labelled, copy), update };
}

/** Save a figure that moves as it is now, in the frame and light colours of its still file. */
export async function saveAsShown(figure, link) {
  const parser = new DOMParser();
  const file = parser.parseFromString(await (await fetch(link.href)).text(), "image/svg+xml");
  const places = file.querySelectorAll(":root > svg");
  figure.querySelectorAll(".panels > svg").forEach((panel, k) => {
    places[k].replaceChildren(...panel.cloneNode(true).children);
  });
  const light = getComputedStyle(document.documentElement);
  const text = new XMLSerializer()
    .serializeToString(file)
    .replace(/var\((--\w+)\)/g, (_, name) => light.getPropertyValue(name));
  const href = URL.createObjectURL(new Blob([text], { type: "image/svg+xml" }));
  make("a", { href, download: link.pathname.split("/").pop() }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
