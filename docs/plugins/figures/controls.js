// Starts a figure that moves, and runs its sliders and its play button.

import { button } from "../theme/dom.js";

const still = matchMedia("(prefers-reduced-motion: reduce)");

export function shown(value) {
  return String(Number(value.toFixed(2))).replace("-", "−");
}

/** Return what a slider stands at. It may run through a list of values, and between them. */
function setting(input) {
  const at = input.valueAsNumber;
  const values = JSON.parse(input.dataset.values ?? "null");
  if (!values) return shown(at);
  const [low, high] = [Math.floor(at), Math.ceil(at)].map((k) => Number(values[k].replace("−", "-")));
  return values[at] ?? shown(low + (high - low) * (at % 1));
}

/** Return a button that runs the slider to its end. With reduced motion it goes in a few jumps. */
function player(input) {
  const end = Number(input.max);
  const seconds = Math.min(Math.max(0.6 * end, 2.5), 6);
  let frame = 0;
  function stop() {
    cancelAnimationFrame(frame);
    frame = 0;
    toggle.textContent = "Play";
  }
  function play() {
    const from = input.valueAsNumber < end ? input.valueAsNumber : 0;
    const began = performance.now();
    const tick = () => {
      const passed = (performance.now() - began) / 1000;
      const at = from + (end * (still.matches ? Math.floor(passed / 1.5) * 1.5 : passed)) / seconds;
      const before = input.value;
      input.value = still.matches ? Math.round(at) : at;
      if (input.value !== before) input.dispatchEvent(new Event("input", { bubbles: true }));
      if (at >= end) stop();
      else frame = requestAnimationFrame(tick);
    };
    toggle.textContent = "Pause";
    tick();
  }
  const toggle = button("Play", () => (frame ? stop() : play()), { class: "primary" });
  for (const name of ["pointerdown", "keydown"]) input.addEventListener(name, stop);
  return toggle;
}

export async function start(controls) {
  const figure = controls.closest("figure");
  const inputs = [...controls.querySelectorAll("input")];
  const [panels, readout] = [".panels", "output"].map((part) => figure.querySelector(part));
  const data = JSON.parse(controls.querySelector("script").textContent);
  let redraw;
  try {
    redraw = await (await import(`./${data.script}.js`)).start({ panels, inputs, readout }, data);
  } catch {
    readout.textContent = "This figure's pictures did not load. Reload the page to try again.";
    return;
  }
  const show = () => {
    for (const input of inputs) {
      input.nextElementSibling.textContent = input.ariaValueText = setting(input);
    }
    redraw();
  };
  controls.addEventListener("input", show);
  show();
  controls.dataset.ready = "";
  if (!data.play) return;
  const toggle = player(inputs[0]);
  controls.querySelector(".play").replaceChildren(toggle);
  if (data.play !== "at once" || still.matches) return;
  const watch = new IntersectionObserver(
    (entries) => {
      if (entries.at(-1).intersectionRatio < 0.6) return;
      watch.disconnect();
      if (inputs[0].value === inputs[0].defaultValue) toggle.click();
    },
    { threshold: 0.6 },
  );
  watch.observe(panels);
}
