// Places the diagram's nodes. A layer that is too tall is folded: a few of its units show at a
// time, above a pile that stands for the rest.

const LEAST_PITCH = 25; // pixels from one node to the next
const LEAST_COLUMN = 66;
const FOLDED_PITCH = 38;

/** `firsts` holds the first unit to show of each column. */
export function layout(counts, firsts, room) {
  const margin = Math.min(64, room.width / 8);
  const margins = margin * (counts.at(-1) > 4 ? 2.8 : 2); // many outputs have their names beside them
  const width = Math.max(room.width, margins + LEAST_COLUMN * (counts.length - 1));
  const gap = (width - margins) / (counts.length - 1);
  const page = Math.floor(room.height / FOLDED_PITCH) - 1;
  const columns = counts.map((count, k) => {
    const folded = count * LEAST_PITCH > room.height;
    const first = folded && firsts[k] < count ? firsts[k] : 0;
    const shown = folded ? Math.min(page, count - first) : count;
    const pitch = Math.min(folded ? FOLDED_PITCH : 72, room.height / (folded ? page + 1 : count));
    const top = (room.height - pitch * (folded ? page : count - 1)) / 2;
    const [x, size] = [margin + k * gap, Math.round(Math.min(0.88 * pitch, 50, 0.6 * gap))];
    const nodes = Array.from({ length: shown }, (_, i) => ({
      unit: first + i,
      x,
      y: top + i * pitch,
      size,
    }));
    const pile = folded ? { x, y: top + page * pitch, size, first, next: first + shown } : null;
    return { x, nodes, pile };
  });
  return { width, margin, columns };
}

/** Return the path of the edge from one node to another. */
export function curve(from, to) {
  const [start, end] = [from.x + from.size / 2, to.x - to.size / 2];
  const middle = (start + end) / 2;
  return `M${start} ${from.y}C${middle} ${from.y} ${middle} ${to.y} ${end} ${to.y}`;
}
