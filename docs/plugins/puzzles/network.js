// The arithmetic that every kind of puzzle shares. judging.py is its counterpart.

export const ROUNDING = 1e-9;

export const sum = (values) => values.reduce((a, b) => a + b, 0);
export const dot = (a, b) => sum(a.map((value, k) => value * b[k]));
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
export const rounded = (value, decimals = 9) => Number(value.toFixed(decimals)) + 0;
export const number = (value, decimals = 4) => String(rounded(value, decimals)).replace("-", "−");
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const indexOfLargest = (values) => values.indexOf(Math.max(...values));

/** Return the outputs of layers [weights, biases], with ReLU after all but the last. */
export function evaluate(layers, inputs) {
  return layers.reduce((values, [weights, biases], depth) => {
    const sums = weights.map((row, k) => dot(row, values) + biases[k]);
    return depth < layers.length - 1 ? sums.map((each) => Math.max(each, 0)) : sums;
  }, inputs);
}

/** Return each point's margin: how far its score is on the wrong side, or null if it is right. */
function mistakes(scores, labels) {
  return scores.map((score, k) =>
    Number(score > ROUNDING) === labels[k] ? null : Math.abs(score),
  );
}

/** Return the verdict on some scores, of which `puzzle.goal` may be in the wrong class. */
export function classVerdict(puzzle, scores, noun) {
  const margins = mistakes(scores, puzzle.labels);
  const wrong = [...margins.keys()].filter((k) => margins[k] !== null);
  const worst = wrong[indexOfLargest(wrong.map((k) => margins[k]))];
  const allowance = puzzle.goal ? `. Goal: at most ${puzzle.goal} wrong` : "";
  const text = wrong.length
    ? `${wrong.length} of ${scores.length} ${noun} wrong${allowance}`
    : `All ${scores.length} ${noun} right`;
  return { solved: wrong.length <= puzzle.goal, error: wrong.length, text, wrong, worst, scores };
}

export function snap(value, [low, high, step]) {
  return rounded(clamp(low + Math.round((value - low) / step) * step, low, high));
}

/** Say whether any JSON is an answer with the right shape, within the puzzle's limits. */
export function isAllowed({ limits, budget }, answer) {
  const within = (value, [low, high]) => typeof value === "number" && low <= value && value <= high;
  const fits = (row) =>
    Array.isArray(row) &&
    row.length === limits.columns.length &&
    row.every((value, k) => within(value, limits.columns[k]));
  return (
    Array.isArray(answer?.rows) &&
    within(answer.rows.length, limits.rows) &&
    within(answer.offset, limits.offset) &&
    answer.rows.every(fits) &&
    (budget === undefined || answer.rows.flat().filter(Boolean).length <= budget)
  );
}

/** Write terms [factor, symbol] as a sum. Return each term's text, which is "" if it is 0. */
export function terms(pairs) {
  let first = true;
  return pairs.map(([factor, symbol]) => {
    if (!rounded(factor, 4)) return "";
    const size = symbol && Math.abs(factor) === 1 ? "" : number(Math.abs(factor));
    const [plus, minus] = first ? ["", "−"] : [" + ", " − "];
    first = false;
    const space = size && symbol.length > 3 ? "\u202f" : "";
    return (factor < 0 ? minus : plus) + size + space + symbol;
  });
}
