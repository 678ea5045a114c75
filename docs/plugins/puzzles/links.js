// An answer as a link or as Python. docs/reference/formats.md describes the links.

import { ROOT } from "../work/storage.js";
import { rounded } from "./network.js";

const VERSION = "1";
const LONGEST = 2000; // characters; an answer needs a few hundred

const urlSafe = (text) => btoa(text).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");

/** Return a link to a puzzle on this page. Without an answer it is a challenge. */
export function puzzleLink(name, answer) {
  const parts = answer ? [VERSION, name, urlSafe(JSON.stringify(answer))] : [VERSION, name];
  return `${location.origin}${location.pathname}#play=${parts.join(".")}`;
}

/** Return the { name, answer, fault } in an address's hash, or null if it is no puzzle link. */
export function readLink(hash) {
  if (!hash.startsWith("#play=")) return null;
  const [version, name, data] = hash.slice("#play=".length, LONGEST).split(".");
  if (version !== VERSION && /^\d+$/.test(version)) {
    return {
      fault: `This link has format version ${version.slice(0, 9)}, which this site cannot read.`,
    };
  }
  const fault = "This link is damaged: part of it is missing or has changed.";
  if (version !== VERSION || !name) return { fault };
  if (!data) return { name };
  try {
    return { name, answer: JSON.parse(atob(data.replaceAll("-", "+").replaceAll("_", "/"))) };
  } catch {
    return { name, fault };
  }
}

/** Return a share link, in format 2, that opens these layers and this task in the playground. */
export async function playgroundLink(title, task, layers) {
  const saved = layers.map(([weights, biases], k) => {
    return { weights, biases, activation: k < layers.length - 1 ? "relu" : "identity" };
  });
  const record = {
    title,
    ...task,
    axes: ["x", "y"],
    noise: 0,
    split: 0,
    seed: 0,
    random: false,
    pace: [0.03, 0],
    step: 0,
    moments: [[0, { format: "relusite-network", version: 1, layers: saved }, null]],
    paces: [],
    history: [],
  };
  const packed = new Blob([JSON.stringify(record)])
    .stream()
    .pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  return new URL(`playground/#state=2.${urlSafe(String.fromCharCode(...bytes))}`, ROOT).href;
}

export function python(layers) {
  const list = (value) =>
    Array.isArray(value) ? `[${value.map(list).join(", ")}]` : rounded(value);
  const lines = layers.map(([weights, biases]) => `    (${list(weights)}, ${list(biases)}),\n`);
  return `from relusite import Network\n\nnet = Network([\n${lines.join("")}])\n`;
}
