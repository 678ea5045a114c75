// Uses the site in a frame, as test_other_browsers.py asks, and reports what it saw to the server.

const frame = document.querySelector("iframe");
const find = (selector) => frame.contentDocument.querySelector(selector);
const pause = () => new Promise((done) => setTimeout(done, 50));

async function until(seen) {
  const deadline = Date.now() + 120_000;
  while (!seen()) {
    if (Date.now() > deadline) throw new Error(`never true: ${seen}`);
    await pause();
  }
  return seen();
}

function open(page) {
  frame.src = page;
  return new Promise((loaded) => (frame.onload = loaded));
}

async function maths() {
  await open("lessons/03-circle/");
  await frame.contentDocument.fonts.ready;
  const [base, power] = [...find("msup").children].map((part) => part.getBoundingClientRect());
  const mathsFonts = [...frame.contentDocument.fonts].filter((font) => /Math/.test(font.family));
  const fonts = mathsFonts.map((font) => font.status);
  return { raised: power.height > 0 && power.bottom < base.bottom, fonts };
}

async function figure() {
  const holder = [...frame.contentDocument.querySelectorAll("figure:has(.slider input)")].find(
    (each) => each.querySelector("input").offsetParent, // a prediction hides its figure
  );
  holder.scrollIntoView();
  await until(() => holder.querySelector("[data-ready]"));
  const [panels, input] = [".panels", "input"].map((part) => holder.querySelector(part));
  const before = panels.innerHTML;
  input.value = input.value === input.min ? input.max : input.min;
  input.dispatchEvent(new Event("input", { bubbles: true }));
  return until(() => panels.innerHTML !== before);
}

async function run() {
  const editor = await until(() => find(".runnable textarea"));
  editor.value = `from fractions import Fraction
from relusite import constructions, digits
print(Fraction(len(digits.load()[1]), 3))
net = constructions.diamond()`;
  editor.dispatchEvent(new Event("input"));
  find(".runnable .primary").click();
  const result = await until(() => find(".runnable output[aria-busy=false]:not(:empty)"));
  const image = result.querySelector("img");
  await image?.decode();
  const kept = (await (await caches.open((await caches.keys())[0])).keys()).map(({ url }) => url);
  const canStartOffline = ["worker.js", "manifest.json"].every((name) => `${kept}`.includes(name));
  return [result.firstChild.textContent, image?.naturalWidth > 0, canStartOffline];
}

async function playground() {
  await open("playground/");
  await until(() => find("#pg-app:not([hidden])"));
  const steps = () => find("#pg-steps").textContent;
  const before = steps();
  find("#pg-train").click();
  return until(() => steps() !== before);
}

const seen = {};
for (const part of [maths, figure, run, playground]) seen[part.name] = await part().catch(String);
fetch(`report?${encodeURIComponent(JSON.stringify(seen))}`);
