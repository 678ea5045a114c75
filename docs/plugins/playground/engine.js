// Sends the reader's actions to docs.plugins.playground.session, one at a time.

import { callPython } from "../runtime/python.js";
import { fallBehind, keep, latest, newName, opening } from "./kept.js";
import { part, say } from "./page.js";

export const LINK = "#state=";
const LOOKS = ["look", "export", "gallery"]; // the actions that change nothing
const SAVE_EVERY = 2000; // milliseconds, during a drag or a run

/** The latest of each part that Python has sent. */
export const scene = {};
/** What the reader wants to see as well. */
export const view = { lit: null, at: null, solid: false, equations: false, sketch: false };

const listeners = [];
const waiting = [];
let busy = false;
let restored = false; // whether Python has been given the reader's work
let started = false; // whether it has drawn anything since
let saved = { gesture: "", time: 0 };
let settling = 0; // a timer
let undrawn = null; // shows a reply that waits for the next frame

/** Call `draw` whenever a reply brings one of these parts. */
export function on(parts, draw) {
  listeners.push({ parts: parts.split(" "), draw });
}

/** Ask for an action, and return a promise of the reply. One gesture is undone as a whole. */
export function act(action, details = {}, gesture = newName()) {
  return new Promise((resolve) => {
    waiting.push({ action, details, gesture, resolve });
    work();
  });
}

/** Like `act`, but take the place of this gesture's last request if that has yet to go. */
export function follow(action, details, gesture) {
  const last = waiting.at(-1);
  if (last?.gesture === gesture && last.action === action) waiting.pop().resolve({});
  return act(action, details, gesture);
}

export function look(changes) {
  Object.assign(view, changes);
  if (restored && !waiting.length) act("look");
}

async function work() {
  if (busy) return;
  busy = true;
  try {
    while (waiting.length) {
      const request = waiting.shift();
      request.resolve(await attempt(request));
    }
  } finally {
    busy = false;
  }
}

async function attempt(request) {
  try {
    if (!restored) await restore(request.action === "link");
    const reply = await send(request);
    if (!reply.blank) return reply;
    restored = started = false; // Python ended while it was idle
    return await attempt(request);
  } catch (error) {
    drawWaiting();
    say(error.message, "error");
    part("retry").hidden = started;
    if (error.lost && started) act("look"); // which starts a new Python
    if (error.lost || !started) restored = started = false;
    return { error: error.message };
  }
}

/** Give a new Python the work. Before a link opens, only the reader's own is worth an Undo. */
async function restore(beforeLink) {
  part("retry").hidden = true;
  say("Loading Python…", "loading");
  const record = latest({ ownOnly: beforeLink && !scene.settings });
  const gesture = newName();
  const reply = record && (await send({ action: "restore", details: opening(record), gesture }));
  if (reply?.error) say(`Your last work could not be opened. ${reply.error}`, "error");
  else if (scene.settings && !part("app").hidden) say("Python stopped, and has started again.");
  restored = true;
}

async function send({ action, details, gesture }) {
  const changes = !LOOKS.includes(action);
  const due = gesture !== saved.gesture || performance.now() - saved.time > SAVE_EVERY;
  const { sketch, ...extras } = view;
  const request = { action, gesture, view: extras, sketch, goes_on: started, save: changes && due };
  Object.assign(request, details);
  if (request.save) request.brief = false; // the list of work shows the loss
  const reply = await callPython("playground", request, (text) => say(text, "loading"));
  drawWaiting();
  if (reply.error) say(reply.error, "error");
  if (reply.error || reply.blank) return reply;
  started = true;
  undrawn = () => show({ action, details, gesture, changes }, reply);
  // During a run, Python starts on the next steps while the page draws these.
  if (action === "train" && gesture === saved.gesture) requestAnimationFrame(drawWaiting);
  else drawWaiting();
  return reply;
}

function drawWaiting() {
  const draw = undrawn;
  undrawn = null;
  draw?.();
}

/** Put a reply on the page, and keep the work that it shows. */
function show({ action, details, gesture, changes }, reply) {
  const explains = !reply.note && part("app").querySelector("[aria-invalid]"); // a refused number
  const outdated = changes && gesture !== saved.gesture && !explains;
  if (part("status").dataset.kind === "loading" || outdated) {
    say(reply.note ?? "");
  }
  Object.assign(scene, reply);
  if (reply.link) save(reply.link, changes ? gesture : saved.gesture);
  else if (changes) saveSoon(action === "train" ? details.count : 0);
  if (changes && !["restore", "link"].includes(action) && location.hash.startsWith(LINK)) {
    history.replaceState(null, "", location.pathname); // the address is out of date
  }
  if (changes) reply.changed = true;
  for (const { parts, draw } of listeners) {
    if (parts.some((name) => name in reply)) draw(scene);
  }
}

function save(link, gesture) {
  clearTimeout(settling);
  saved = { gesture, time: performance.now() };
  if (!keep({ work: scene.work, link, behind: 0, title: scene.settings.title, about: about() })) {
    say("This browser has no room to keep your work. Copy a link, or remove old work.", "error");
  }
}

/** Describe the work on show, for the list of earlier work. */
function about() {
  const { diagram, points, progress, step } = scene;
  const sizes = diagram.names.map((layer) => layer.length).join("-");
  const network = [sizes, ...new Set(diagram.functions)].join(" ").trim();
  const columns = points.axes[0] === "x" ? "" : ` of ${points.axes.join(", ")}`;
  const loss = progress.losses.length ? `, loss ${progress.losses[0]}` : "";
  return `${network}, ${points.count}${columns}, step ${step}${loss}`;
}

function saveSoon(steps) {
  fallBehind(steps);
  clearTimeout(settling);
  settling = setTimeout(act, 250, "look", { save: true });
}
