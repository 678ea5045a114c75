// Runs a figure that moves: its sliders, its readout and its play button.
//
// A slider rests only on its stops, where Python drew the picture and wrote the readout. Between
// two stops a picture may be blended, but the readout is hidden: it is never shown over a picture
// that it does not describe.

import { withSymbols } from "../maths/symbols.js";
import "./touch.js";

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const MAGNET = 0.05; // a drag that comes this near to a stop lands on it
const started = new WeakMap();

/** Start the figure, if it has not started. Resolve to it, or to null if it does not move. */
export function live(figure) {
  if (!started.has(figure)) started.set(figure, start(figure));
  return started.get(figure);
}

async function start(figure) {
  const controls = figure.querySelector(".slider");
  if (!controls) return null;
  const data = JSON.parse(controls.querySelector("script").textContent);
  const moving = new LiveFigure(figure, data.blend);
  try {
    const drawer = data.script ? (await import(`./${data.script}.js`)).drawer : frameDrawer;
    moving.draw = await drawer(moving, data);
  } catch {
    moving.readout.textContent = "This figure's pictures did not load. Reload the page to try again.";
    return null;
  }
  moving.listen();
  if (data.play === "at once" && !reducedMotion.matches) playWhenSeen(moving);
  controls.dataset.ready = "";
  return moving;
}

/** Return a function that shows one of the whole pictures of frames.py, and returns its text. */
async function frameDrawer(moving, { url }) {
  const frames = await (await fetch(url)).json();
  return (position) => {
    const [picture, text] = frames[moving.frameAt(position)];
    moving.panels.innerHTML = picture;
    return text;
  };
}

function playWhenSeen(moving) {
  const watch = new IntersectionObserver(
    (entries) => {
      if (entries.at(-1).intersectionRatio < 0.6) return;
      watch.disconnect();
      if (!moving.touched) moving.play();
    },
    { threshold: 0.6 },
  );
  watch.observe(moving.panels);
}

/** `position` holds the index of a stop for each slider. With blending it may be a fraction. */
class LiveFigure {
  touched = false; // whether anything has set it yet
  turn = null; // for a picture that turns: { view, turnTo }
  #playing = false;
  #run = null; // the animation that is under way

  constructor(figure, blends) {
    this.blends = blends;
    this.panels = figure.querySelector(".panels");
    this.readout = figure.querySelector("output");
    this.playButton = figure.querySelector(".play button");
    this.inputs = [...figure.querySelectorAll(".slider input")];
    this.stops = this.inputs.map((input) => JSON.parse(input.dataset.stops));
    this.home = this.inputs.map((input) => Number(input.defaultValue));
    this.position = this.home;
  }

  listen() {
    const read = () => this.inputs.map((input) => input.valueAsNumber);
    for (const input of this.inputs) {
      // A pointer moves a blended slider freely. A key moves it by one stop.
      input.addEventListener("pointerdown", () => {
        if (this.blends) input.step = "any";
      });
      // A key that leaves the value as it is sends no input event, and must still stop the play.
      input.addEventListener("keydown", ({ key }) => this.#playing && key !== "Tab" && this.settle());
      for (const name of ["keydown", "pointercancel"]) {
        input.addEventListener(name, () => input.setAttribute("step", 1));
      }
      input.addEventListener("input", () => {
        this.#stop();
        if (this.blends && input.step !== "any") this.#glide(read(), 0.4, false);
        else this.#show(read(), false);
      });
      input.addEventListener("change", () => input.step === "any" && this.settle());
    }
    this.playButton?.addEventListener("click", () => {
      if (this.#playing) this.settle();
      else this.play();
    });
    this.#show(read());
  }

  /** Return where a setting comes among all settings. The last slider runs fastest. */
  frameAt(position) {
    return position.reduce((index, at, k) => index * this.stops[k].length + at, 0);
  }

  set(position) {
    this.#stop();
    this.#show(position);
  }

  /** Come to rest on the nearest stop. */
  settle() {
    this.#stop();
    this.#glide(this.position.map(Math.round), 0.2);
  }

  /** Run the first slider to its end. If it is there already, start again. */
  play() {
    const [at, ...others] = this.position.map(Math.round);
    const last = this.stops[0].length - 1;
    this.set([at < last ? at : 0, ...others]);
    return this.playTo([last, ...others]);
  }

  /** Move to a setting. A blended figure pauses at each stop, for its readout to be read. */
  async playTo(target) {
    this.#stop();
    const from = this.position;
    const distance = Math.ceil(Math.max(...target.map((at, k) => Math.abs(at - from[k]))));
    const seconds = Math.min(Math.max(0.8 * distance, 2), 5);
    let legs = this.blends ? distance : 1;
    if (reducedMotion.matches) legs = Math.min(distance, 4);
    this.#playing = true;
    if (this.playButton) this.playButton.textContent = "Pause";
    for (let leg = 1; leg <= legs; leg++) {
      const next = between(from, target, leg / legs).map(Math.round);
      const waited = await this.#animate(reducedMotion.matches ? 1.2 : 0.5, () => {});
      if (!waited || !(await this.#glide(next, seconds / legs))) return;
    }
    this.#stop();
  }

  #stop() {
    this.touched = true;
    this.#run = null;
    this.#playing = false;
    if (this.playButton) this.playButton.textContent = "Play";
  }

  #glide(target, seconds, moveThumbs = true) {
    const from = this.position;
    const step = (share) => this.#show(between(from, target, share), moveThumbs);
    return this.#animate(reducedMotion.matches ? 0 : seconds, step);
  }

  /** Call `step` in each frame with the share of the time gone. Resolve to false if stopped. */
  #animate(seconds, step) {
    const began = performance.now();
    return new Promise((resolve) => {
      const tick = () => {
        if (this.#run !== tick) return resolve(false);
        const share = seconds ? Math.min((performance.now() - began) / 1000 / seconds, 1) : 1;
        step(share);
        if (share < 1) requestAnimationFrame(tick);
        else resolve(true);
      };
      this.#run = tick;
      tick();
    });
  }

  #show(position, moveThumbs = true) {
    const snap = (at) => !this.blends || Math.abs(at - Math.round(at)) < MAGNET;
    this.position = position.map((at) => (snap(at) ? Math.round(at) : at));
    const atRest = this.position.every(Number.isInteger);
    this.inputs.forEach((input, k) => {
      const at = this.position[k];
      const around = new Set([Math.floor(at), Math.ceil(at)].map((stop) => this.stops[k][stop]));
      input.nextElementSibling.textContent = [...around].join("…");
      if (atRest) input.ariaValueText = this.stops[k][at];
      if (!moveThumbs) return;
      input.step = atRest ? 1 : "any";
      input.value = at;
    });
    const text = this.draw(this.position);
    this.readout.style.visibility = atRest ? "" : "hidden";
    if (atRest && text !== this.readout.textContent) this.readout.replaceChildren(...withSymbols(text));
  }
}

function between(from, to, share) {
  return to.map((end, k) => from[k] + (end - from[k]) * share);
}

/** Return the number that a stop's text stands for. */
export function numberIn(text) {
  return Number(text.replace("−", "-"));
}

/** Return the index of the item with the least cost. */
export function cheapest(items, cost) {
  const costs = items.map(cost);
  return costs.indexOf(Math.min(...costs));
}
