// Finds which statements of the examples above a piece of code needs, in order to run elsewhere.

// Text in quotes, after its "f" if it has one, or else a comment.
const QUOTED =
  /(\b[rb]?f[rb]?)?("""[\s\S]*?"""|'''[\s\S]*?'''|"(?:\\.|[^"\n])*"|'(?:\\.|[^'\n])*')|#.*/gi;
const NAME = /(?<![\p{L}\w.])[\p{L}_][\p{L}\w]*/gu;
const KEYWORD_ARGUMENT = /(?<=[(,]\s*)\w+=(?!=)/g;
const GOES_ON = /^(\s|$|(else|elif|except|finally)\b)/;
const ASSIGNED = [
  /^\s*([\p{L}\w, ]+)(?:\.\w+|\[.*?\])* *[-+*/@]*=(?!=)/gmu,
  /^\s*for (.*?) in\b/gm,
  /\bas (\w+)/g,
];
const CALLED = /^\s*(\w+)\.[\w.]+\(/gm;

const namesIn = (text) => text.match(NAME) ?? [];

/** Blank out comments and text, but for the fields of f-strings. Every line keeps its place. */
function bare(code) {
  return code.replace(QUOTED, (_, formatted, text) => {
    if (!text) return "";
    const fields = formatted ? (text.match(/(?<=\{)[^:{}\n]*/g) ?? []) : [];
    return `(${fields.join(" ")}${text.replace(/[^\n]/g, "")})`;
  });
}

/** Split code into the statements at its margin. Each has its `code`, and that made `bare`. */
function statements(code) {
  const [lines, found] = [code.split("\n"), []];
  let depth = 0; // of brackets
  for (const [k, line] of bare(code).split("\n").entries()) {
    const last = found.at(-1);
    if (last && (depth > 0 || GOES_ON.test(line) || /(^@.*|\\)$/.test(last.bare))) {
      last.code += `\n${lines[k]}`;
      last.bare += `\n${line}`;
    } else found.push({ code: lines[k], bare: line });
    depth += line.split(/[([{]/).length - line.split(/[)\]}]/).length;
  }
  return found;
}

/** Return the names that a statement `sets` anew, those it `changes`, and those it `uses`. */
function effects(text, printed) {
  const imported = text.match(/^(?:from \S+ )?import (.*)/s)?.[1];
  if (imported) {
    return { sets: namesIn(imported.replace(/[\w.]+ as /g, "")), changes: [], uses: [] };
  }
  // The variables of loops, and the parameters of functions, come from nowhere else.
  const local = [...text.matchAll(/\bfor (.*?) in\b|\blambda (.*?):|^def \w+\((.*?)\):/gs)];
  const own = local.flatMap(([, ...lists]) => namesIn(lists.join().replace(/=[^,]*/g, "")));
  const used = (part) =>
    namesIn(part.replace(KEYWORD_ARGUMENT, "")).filter((name) => !own.includes(name));

  const defined = text.match(/^(?:def|class) (\w+)(.*)/ms);
  if (defined) return { sets: [defined[1]], changes: [], uses: used(defined[2]) };
  const [, targets, value] = text.match(/^((?:[\p{L}\w, *()]+ ?= ?)+)(?!=)(.*)/su) ?? [];
  if (targets && !/\w\(|\*=/.test(targets)) {
    return { sets: namesIn(targets), changes: [], uses: used(value) };
  }
  // Anything else may change what it assigns to, and what it calls a method of without printing.
  const lines = text.replace(/^(\s*(?:for|if|while|with) .*?): /gm, "$1:\n");
  const patterns = printed ? ASSIGNED : [...ASSIGNED, CALLED];
  const matches = patterns.flatMap((pattern) => [...lines.matchAll(pattern)]);
  const changes = matches.flatMap(([, names]) => namesIn(names));
  return { sets: [], changes, uses: used(text) };
}

/**
 * Return the statements of the examples `above` that `code` needs, in order. Each example has its
 * `code`, and the `transcript` in which the page shows it with its output.
 */
export function needed(code, above) {
  const wanted = new Set();
  function take({ sets, uses }) {
    for (const name of sets) wanted.delete(name);
    for (const name of uses) wanted.add(name);
  }
  for (const statement of statements(code).reverse()) take(effects(statement.bare, false));
  const found = [];
  for (const { code, transcript } of above.toReversed()) {
    for (const statement of statements(code).reverse()) {
      const after = transcript.split(`>>> ${statement.code}\n`)[1];
      const does = effects(statement.bare, after && !after.startsWith(">>>"));
      const everything = /^from \S+ import \*/.test(statement.bare);
      if (everything || [...does.sets, ...does.changes].some((name) => wanted.has(name))) {
        take(does);
        found.unshift(statement.code.trimEnd());
      }
    }
  }
  return found;
}
