// Tells a finger that scrolls the page from one that moves something.
// Importing this module guards every slider on the page.

const SLOP = 8; // pixels that a finger travels before its direction counts

function isSideways(from, to) {
  const [across, down] = [to.clientX - from.clientX, to.clientY - from.clientY].map(Math.abs);
  return across > SLOP && across > down;
}

/**
 * Follow drags on an element. Each callback is optional, and gets a pointer event.
 *
 * A mouse drags at once, and so does a finger that lands where `holds(event)` is true. Any other
 * finger drags only once it has gone sideways; up or down, it scrolls the page. Its tap counts as
 * a drag of no length. `start` gets the event of the press, and may return false to refuse it.
 */
export function drag(element, { holds, start, move, end }) {
  let press = null;
  let dragging = false;
  let mayTap = false;

  function begin() {
    mayTap = false;
    // A redraw may remove what the finger landed on. Its touches still go there, but do not bubble.
    holdPage(press.target);
    dragging = start?.(press) !== false;
    if (dragging) element.setPointerCapture(press.pointerId);
    else press = null;
  }
  function stopScroll(event) {
    if (dragging) event.preventDefault();
  }
  function holdPage(target) {
    for (const name of ["touchstart", "touchmove"]) {
      target.addEventListener(name, stopScroll, { passive: false });
    }
  }
  function finish(event) {
    if (event.pointerId !== press?.pointerId) return;
    if (dragging) end?.(event);
    dragging = false;
    press = null;
  }

  element.style.touchAction = "pan-y pinch-zoom";
  element.addEventListener("pointerdown", (event) => {
    if (event.button || !event.isPrimary) return;
    press = event;
    mayTap = true;
    if (event.pointerType === "mouse" || holds?.(event)) begin();
  });
  element.addEventListener("pointermove", (event) => {
    if (event.pointerId !== press?.pointerId) return;
    if (!dragging && isSideways(press, event)) begin();
    if (dragging) move?.(event);
  });
  element.addEventListener("pointerup", finish);
  element.addEventListener("pointercancel", finish);
  element.addEventListener("click", (event) => {
    if (mayTap && start?.(event) !== false) end?.(event);
    mayTap = false;
  });
  holdPage(element);
}

/** Return where a pointer event lies, in the coordinates of an SVG element. */
export function pointIn(element, { clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(element.getScreenCTM().inverse());
  return [x, y];
}

// A browser sets a slider as soon as a finger lands on it. Undo that, and keep it from every
// listener, until the finger has gone sideways. If it turns out to be a tap, redo it.
let undecided = null;
let lastScroll = -Infinity;

function onTouchStart({ target, touches, timeStamp }) {
  if (target.type !== "range") return;
  const brakes = timeStamp - lastScroll < 100; // a finger that stops a coasting page is no tap
  undecided = { target, value: target.value, touch: touches[0], brakes };
}

function onTouchMove({ touches }) {
  if (!undecided || undecided.scrolls) return;
  if (isSideways(undecided.touch, touches[0])) undecided = null;
  else undecided.scrolls = Math.abs(touches[0].clientY - undecided.touch.clientY) > SLOP;
}

function onTouchEnd({ type }) {
  const { target, wanted, scrolls, brakes } = undecided ?? {};
  undecided = null;
  if (wanted === undefined || scrolls || brakes || type === "touchcancel") return;
  target.value = wanted;
  for (const name of ["input", "change"]) target.dispatchEvent(new Event(name, { bubbles: true }));
}

function onScroll({ timeStamp }) {
  lastScroll = timeStamp;
}

function holdBack(event) {
  if (event.target !== undecided?.target) return;
  if (event.type === "input") undecided.wanted = event.target.value;
  event.target.value = undecided.value;
  event.stopImmediatePropagation();
}

const listeners = {
  touchstart: onTouchStart,
  touchmove: onTouchMove,
  touchend: onTouchEnd,
  touchcancel: onTouchEnd,
  scroll: onScroll,
  input: holdBack,
  change: holdBack,
};
for (const [name, listener] of Object.entries(listeners)) {
  addEventListener(name, listener, { capture: true, passive: true });
}
