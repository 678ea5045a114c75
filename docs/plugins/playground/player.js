// Train, Step, Replay, and the loss curve along which the reader scrubs.

import "../figures/touch.js"; // keeps a swipe along the page from moving a slider
import { act, follow, on, scene, view } from "./engine.js";
import { newName } from "./kept.js";
import { field, part, setAttribute, setText } from "./page.js";

const STEPS_PER_FRAME = 5;
const SLOW_FRAME = 15; // milliseconds
const LATE_FRAME = 30; // milliseconds; with the drawing, more makes under 30 frames a second
const FRAMES_JUDGED = 15;
const DETAILS_EVERY = 200; // milliseconds, where frames are slow

let playing = null; // the gesture of the run or the scrub that is under way

function play(gesture) {
  playing = gesture;
  view.sketch = false;
  setText(part("train-label"), gesture?.startsWith("run") ? "Pause" : "Train");
  part("train").dataset.running = Boolean(gesture?.startsWith("run"));
}

export const pause = () => play(null);

/** Stop training, and act. */
export function stopAnd(...request) {
  pause();
  return act(...request);
}

/**
 * Train, a frame at a time. A slow device draws the picture in each frame, and the rest in some.
 * If that is still too slow, the picture is only sketched until training stops.
 */
async function train(until = Infinity) {
  const gesture = `run${newName()}`;
  const times = []; // how long Python's latest replies took
  let { step } = scene;
  let detailsTime = 0;
  play(gesture);
  while (playing === gesture && step < until) {
    const [frame, start] = [new Promise(requestAnimationFrame), performance.now()];
    const brief = times.at(-1) > SLOW_FRAME && start - detailsTime < DETAILS_EVERY;
    if (!brief) detailsTime = start;
    const count = Math.min(STEPS_PER_FRAME, until - step);
    const reply = await act("train", { count, brief }, gesture);
    if (reply.error) break;
    step = reply.step;
    if (times.push(performance.now() - start) > FRAMES_JUDGED) times.shift();
    const late = times.filter((time) => time > LATE_FRAME).length;
    if (late > FRAMES_JUDGED / 2 && playing === gesture) view.sketch = true;
    await frame;
  }
  if (playing === gesture) pause();
  act("look"); // for the exact picture, and for what a brief reply left out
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
