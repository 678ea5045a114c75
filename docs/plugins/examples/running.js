// Runs one block after the examples above it, and says what came of it.

import { make } from "../theme/dom.js";
import { callPython, stopPython } from "../runtime/python.js";
import { withoutPrompts } from "./editor.js";
import { addNote, addPicture, addText, addVerdict } from "./result.js";

let current = null; // the run in progress

const linkTo = (block) => make("a", { href: `#${block.element.id}` }, block.name.toLowerCase());
const listed = (blocks) => blocks.flatMap((each) => [" and ", linkTo(each)]).slice(1);

/** Fill `result`, and report progress to `say`. Return the answer, or an error's `{ failed }`. */
export async function runBlock(block, result, say) {
  if (current) {
    stopPython();
    await current;
  }
  const { above, exercise } = block;
  const earlier = above.map(({ code, original }) => ({ code: withoutPrompts(code), original }));
  const firstEdit = above.findIndex((each) => each.code !== each.original);
  let inside = null; // the example above that is running

  function show(part) {
    if (part.text) addText(result, part.text);
    else if (part.picture || part.link) addPicture(result, part);
    else {
      inside = above[part.running];
      say(inside ? `Running ${inside.name.toLowerCase()}…` : "Running…");
    }
  }

  result.replaceChildren();
  say("Loading Python…");
  const details = { code: withoutPrompts(block.code), exercise, judge: block.judge, earlier };
  const call = callPython("console", details, say, show);
  current = call.catch(() => {});
  try {
    const { error, failed, blame, verdict } = await call;
    if (error) addNote(result, "error failed", error);
    if (block.alone && /^NameError/m.test(error)) {
      addNote(result, "note", "This code runs by itself, so it must import or define its names.");
    }
    if (blame.length) {
      const culprits = listed(blame.map((k) => above[k]));
      addNote(result, "note", "Your edit to ", ...culprits, " causes this. It runs first.");
    }
    for (const [k, why] of failed) {
      if (firstEdit < 0 || k < firstEdit || (above[k].raises && !above[k].edited)) continue;
      addNote(result, "note", "Above, ", linkTo(above[k]), ` did not finish. ${why}`);
    }
    if (verdict) addVerdict(result, verdict);
    if (!result.firstChild) addNote(result, "note", "Done. Nothing was printed.");
    return { verdict };
  } catch ({ message, failed }) {
    const where = inside ? [" Python was still running ", linkTo(inside), ", above."] : [];
    addNote(result, failed ? "error failed" : "note", message, ...where);
    return { failed };
  } finally {
    current = null;
  }
}
