// Train, Step, Replay, and the loss curve along which the reader scrubs.

import "../figures/touch.js"; // keeps a swipe along the page from moving a slider
import { act, follow, on, scene } from "./engine.js";
import { newName } from "./kept.js";
import { field, part, setAttribute, setText } from "./page.js";

const STEPS_PER_FRAME = 5;
const SLOW_FRAME = 15; // milliseconds
const DETAILS_EVERY = 200; // milliseconds, where frames are slow

let playing = null; // the gesture of the run or the scrub that is under way

function play(gesture) {
  playing = gesture;
  setText(part("train-label"), gesture?.startsWith("run") ? "Pause" : "Train");
  part("train").dataset.running = Boolean(gesture?.startsWith("run"));
}

export const pause = () => play(null);

/** Stop training, and act. */
export function stopAnd(...request) {
  pause();
  return act(...request);
}

/** Train, a frame at a time. A slow device draws the picture in each, and the rest in some. */
async function train(until = Infinity) {
  const gesture = `run${newName()}`;
  let { step } = scene;
  let slow = false;
  let detailsTime = 0;
  play(gesture);
  while (playing === gesture && step < until) {
    const [frame, start] = [new Promise(requestAnimationFrame), performance.now()];
    const brief = slow && start - detailsTime < DETAILS_EVERY;
    const count = Math.min(STEPS_PER_FRAME, until - step);
    const reply = await act("train", { count, brief }, gesture);
    if (reply.error) break;
    step = reply.step;
    slow = performance.now() - start > SLOW_FRAME;
    if (!brief) detailsTime = start;
    await frame;
  }
  act("look"); // for what a brief reply left out
  if (playing === gesture) pause();
}

/** Python may need several turns to work out a step that is far from any that it has kept. */
async function scrub(step) {
  const turn = newName();
  play(turn);
  let reply;
  do reply = await follow("seek", { step }, "scrub");
  while (playing === turn && reply.progress && reply.progress.step !== step);
  if (playing === turn) pause();
}

part("train").addEventListener("click", () => (playing?.startsWith("run") ? pause() : train()));
part("step").addEventListener("click", () => stopAnd("train", { count: 1 }));
part("replay").addEventListener("click", async () => {
  if (!(await stopAnd("seek", { step: 0 })).error) train(scene.progress.end);
});
part("scrub").addEventListener("input", () => scrub(part("scrub").valueAsNumber));
part("shuffle").addEventListener("click", () => act("seed"));

for (const name of ["rate", "decay", "seed"]) {
  const show = field(part(name), (text) => act(name, { text }));
  on("settings", ({ settings }) => show(settings[name]));
}

on("step", ({ step }) => setText(part("steps"), step.toLocaleString("en")));

on("progress", ({ progress: { step, end, losses, scores, curves, span }, points }) => {
  setText(part("score-name"), points.labels.length ? "Accuracy" : "Fit, R²");
  ["training", "held"].forEach((name, k) => {
    setAttribute(part(`${name}-curve`), "d", curves[k] ?? "");
    setText(part(`${name}-loss`), losses[k] ?? "–");
    setText(part(`${name}-score`), scores[k] ?? "–");
  });
  setText(part("span"), span);
  const invitation = losses.length
    ? "Press Train, and watch the loss fall."
    : "Add points to train on, under Points.";
  setText(part("invitation"), invitation);
  setAttribute(
    part("playhead"),
    "d",
    step < end ? `M2000-99H${(2000 * step) / end}V2099H2000z` : "",
  );
  part("scrub").max = end;
  if (!playing || playing.startsWith("run")) part("scrub").value = step;
  for (const name of ["scrub", "replay"]) part(name).toggleAttribute("disabled", !end);
  setAttribute(part("timeline"), "data-empty", !end);
});
