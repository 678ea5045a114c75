// Keeps a figure back until the reader has picked an answer, and then plays it.

import { addTools, followAddress } from "../figures/figures.js";
import { live } from "../figures/live.js";

function start(card) {
  const plan = JSON.parse(card.dataset.plan);
  const figure = document.getElementById(card.id.replace("predict-", "figure-"));
  const choices = [...card.querySelectorAll(".choices button")];
  const reasons = [...card.querySelectorAll(".reasons > p")];
  const skip = card.querySelector(".skip");
  const isOpen = () => card.classList.contains("open");
  const positionOf = (moving, stops) => stops.map((stop, k) => moving.stops[k].indexOf(stop));

  function setOpen(open) {
    card.classList.toggle("open", open);
    figure.inert = !open;
    skip.textContent = open ? "Ask again" : "Skip";
    refit();
  }

  function refit() {
    card.dispatchEvent(new Event("refit", { bubbles: true }));
  }

  /** Mark a pick and the right answer, and say why. With no pick, clear all that. */
  function mark(pick) {
    choices.forEach((choice, k) => {
      choice.ariaPressed = k === pick;
      choice.classList.toggle("right", pick !== null && k === plan.answer);
      reasons[k].hidden = k !== pick;
    });
  }

  async function ask() {
    mark(null);
    setOpen(false);
    card.classList.remove("ready");
    const moving = plan.start && (await live(figure));
    if (isOpen() || (plan.start && !moving)) return;
    moving?.set(positionOf(moving, plan.start));
    [...figure.querySelector(".panels").children].forEach((panel, k) => {
      panel.classList.toggle("shown", !plan.show.length || plan.show.includes(k));
    });
    card.classList.add("ready");
    refit();
  }

  async function reveal(plays) {
    setOpen(true);
    const moving = await live(figure);
    if (!plays) return plan.start && moving?.set(moving.home);
    bringIntoView();
    if (!moving || !isOpen()) return;
    if (plan.end) moving.playTo(positionOf(moving, plan.end));
    else if (plan.start) moving.playTo(moving.home);
    else if (moving.playButton) moving.play();
  }

  /** Scroll to show as much of the figure as can be seen without losing the reason. */
  function bringIntoView() {
    if (card.closest(".projected")) return;
    const hidden = figure.getBoundingClientRect().bottom - innerHeight;
    const spare = card.querySelector(".reasons").getBoundingClientRect().top - 16;
    const smooth = matchMedia("(prefers-reduced-motion: no-preference)").matches;
    scrollBy({ top: Math.max(0, Math.min(hidden, spare)), behavior: smooth ? "smooth" : "auto" });
  }

  choices.forEach((choice, k) => {
    choice.addEventListener("click", () => {
      mark(k);
      if (isOpen()) refit();
      else reveal(true);
    });
  });
  skip.addEventListener("click", () => (isOpen() ? ask() : reveal(false)));
  addTools(card.querySelector(".link"), [card, figure], "the question");

  // On paper the answer is printed, so the figure shows the setting that its caption describes.
  if (plan.start) {
    live(figure).then((moving) => {
      addEventListener("beforeprint", () => isOpen() || moving?.set(moving.home));
      addEventListener("afterprint", () => isOpen() || ask());
    });
  }

  // A link to the figure itself asks for the figure.
  const isWanted = () => location.hash === `#${figure.id}`;
  addEventListener("hashchange", () => isWanted() && !isOpen() && reveal(false));
  card.classList.add("started");
  if (isWanted()) setOpen(true);
  else ask();
  followAddress([card, figure]);
}

for (const card of document.querySelectorAll(".predict")) start(card);
