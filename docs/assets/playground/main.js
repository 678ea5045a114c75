// Sends the reader's actions to relusite.interactive.playground.session, one at a time.

import { recall, remember } from "../dom.js";
import { callPython } from "../python.js";
import { draw, part } from "./draw.js";

const STEPS_PER_FRAME = 5;
const MAX_BYTES = 1_000_000; // Python refuses more, so read no further than one byte past it
const LINK = "#state=";
const ARROWS = {
  ArrowLeft: { move: -1 },
  ArrowRight: { move: 1 },
  ArrowUp: { turn: 1 },
  ArrowDown: { turn: -1 },
};

let scene = null;
let queue = Promise.resolve();
let training = null; // stands for the run in progress
let drag = null;
let latest = ""; // the last action asked for
let furthest = 0; // the step that Replay runs to
let saving = 0; // a timer
let pressed = [0, 0]; // where the pointer last went down

const say = (text) => {
  part("message").textContent = text;
};

function send(action, details = {}) {
  const reply = queue.then(() => callPython("playground", { action, ...details }, say));
  queue = reply.catch(() => {});
  return reply;
}

/** Carry out an action and draw the result. Say whether it worked. */
async function act(action, details = {}) {
  if (!["step", "rate"].includes(action)) pause();
  if (action !== "preset") part("preset").value = ""; // so that it can be chosen again
  latest = action;
  const reply = await send(action, details).catch((error) => ({ error: error.message }));
  if (reply.error || !details.continues) say(reply.error ?? "");
  if (!reply.error) {
    scene = { ...scene, ...reply };
    const sameRun = ["step", "rate", "rewind"].includes(action);
    furthest = Math.max(scene.steps, sameRun ? furthest : 0);
    clearTimeout(saving);
    if (!["show", "link"].includes(action)) saving = setTimeout(save, 200);
  }
  if (scene) draw(scene, Boolean(reply.error || reply.names), act);
  return !reply.error;
}

/** Keep the work through a reload. A link in the address no longer describes it. */
async function save() {
  remember("state", (await send("export")).link);
  if (location.hash.startsWith(LINK)) history.replaceState(null, "", location.pathname);
}

function pause() {
  training = null;
  part("train").textContent = "Train";
}

async function train(until = Infinity) {
  const run = {};
  training = run;
  part("train").textContent = "Pause";
  for (let continues = false; training === run && scene.steps < until; continues = true) {
    const frame = new Promise(requestAnimationFrame);
    const count = Math.min(STEPS_PER_FRAME, until - scene.steps);
    if (!(await act("step", { count, continues }))) break;
    await frame;
  }
  if (training === run) pause();
}

function place(event) {
  const toPicture = part("picture").getScreenCTM().inverse();
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toPicture);
  return [x, y];
}

/** Follow the pointer. Moves that come while Python is busy collapse into the latest. */
async function follow(event) {
  const held = drag;
  if (!held) return;
  held.to = place(event);
  while (held.to && !held.busy) {
    const { unit, to, about, continues } = held;
    Object.assign(held, { to: null, busy: true, continues: true });
    await act("drag", { unit, to, about, continues });
    held.busy = false;
  }
}

async function openFile(input, action) {
  const [file] = input.files;
  if (!file) return;
  const reader = new FileReader();
  await new Promise((resolve) => {
    reader.onloadend = resolve;
    reader.readAsDataURL(file.slice(0, MAX_BYTES + 1));
  });
  input.value = "";
  if (reader.error) return say(`Could not read ${file.name}: ${reader.error.message}`);
  if (await act(action, { content: reader.result.split(",")[1] ?? "" })) say(`Opened ${file.name}.`);
}

async function copy(text, what) {
  part("text").value = text;
  part("text").hidden = false;
  try {
    await navigator.clipboard.writeText(text);
    say(`Copied ${what}.`);
  } catch {
    part("text").select();
    say(`Copy ${what} from the box below.`);
  }
}

async function openLink() {
  if (location.hash.startsWith(LINK)) await act("link", { text: location.hash.slice(LINK.length) });
}

const label = () => (scene.classifies ? part("class").selectedIndex : 0);
const number = (name) => part(name).valueAsNumber;

const CLICKS = {
  train: () => (training ? pause() : train()),
  step: () => {
    pause();
    act("step", { count: 1 });
  },
  replay: async () => {
    const until = furthest || Infinity;
    if (await act("rewind")) train(until);
  },
  undo: () => act("undo"),
  shuffle: () => act("seed", { value: scene.seed + 1 }),
  "add-layer": () => act("layers", { change: 1 }),
  "remove-layer": () => act("layers", { change: -1 }),
  "add-point": () => act("point", { x: number("x"), y: number("y"), label: label() }),
  clear: () => act("clear"),
  "open-points": () => part("points-file").click(),
  "open-network": () => part("network-file").click(),
  picture: (event) => {
    const dragged = Math.hypot(event.clientX - pressed[0], event.clientY - pressed[1]) > 10;
    if (part("adding").checked && !dragged) act("click", { at: place(event), label: label() });
  },
  share: async () => copy(new URL(LINK + (await send("export")).link, location).href, "the link"),
  python: async () => copy((await send("export")).python, "the code"),
  download: async () => {
    const file = new Blob([(await send("export")).json], { type: "application/json" });
    const href = URL.createObjectURL(file);
    Object.assign(document.createElement("a"), { href, download: "network.json" }).click();
    URL.revokeObjectURL(href);
  },
  retry: start,
};

const CHANGES = {
  preset: ({ target }) => target.value && act("preset", { name: target.value }),
  rate: () => act("rate", { value: number("rate") }),
  noise: () => act("noise", { value: number("noise") }),
  seed: () => act("seed", { value: number("seed") }),
  "points-file": ({ target }) => openFile(target, "points_file"),
  "network-file": ({ target }) => openFile(target, "network_file"),
};

for (const [name, handle] of Object.entries(CLICKS)) part(name).addEventListener("click", handle);
for (const [name, handle] of Object.entries(CHANGES)) part(name).addEventListener("change", handle);

part("picture").addEventListener("pointerdown", (event) => {
  pressed = [event.clientX, event.clientY];
});

const lines = part("lines");
const unitOf = (event) => Number(event.target.closest("[data-unit]").dataset.unit);
lines.addEventListener("pointerdown", (event) => {
  const unit = unitOf(event);
  drag = { unit, about: event.target.matches("circle") ? scene.lines[unit].about : null };
  event.target.setPointerCapture(event.pointerId);
});
lines.addEventListener("pointermove", follow);
lines.addEventListener("lostpointercapture", () => {
  drag = null;
});
// A finger on a line drags it. Anywhere else it scrolls the page.
lines.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
lines.addEventListener("keydown", (event) => {
  if (!ARROWS[event.key]) return;
  event.preventDefault();
  act("nudge", { unit: unitOf(event), continues: latest === "nudge", ...ARROWS[event.key] });
});

async function start() {
  part("retry").hidden = true;
  say("Loading Python…");
  if (!(await act("show"))) {
    part("retry").hidden = false;
    return;
  }
  if (recall("state")) await act("link", { text: recall("state") });
  await openLink();
  addEventListener("hashchange", openLink);
  document.getElementById("figure-waiting").hidden = true;
  part("app").hidden = false;
}

start();
