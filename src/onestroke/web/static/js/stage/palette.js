// The board's colours: the theme's, read from the style sheet, and the ramp along a stroke.

import { FREE } from "../board.js";

const NAMES = "tile lip hole dark light wall floor spent flag bad route earth ink paper page".split(
  " ",
);
const RAMP = [
  [14, 198, 160],
  [20, 168, 236],
  [82, 112, 255],
  [158, 84, 244],
  [240, 72, 156],
  [255, 112, 72],
];

export function readPalette() {
  const style = getComputedStyle(document.documentElement);
  return Object.fromEntries(
    NAMES.map((name) => [name, style.getPropertyValue(`--${name}`).trim()]),
  );
}

/** The red, green and blue at a share, from 0 to 1, of the way along a stroke. */
export function rampAt(share) {
  const along = Math.max(0, Math.min(share || 0, 1)) * (RAMP.length - 1);
  const stop = Math.min(Math.floor(along), RAMP.length - 2);
  return RAMP[stop].map((from, i) =>
    Math.round(from + (RAMP[stop + 1][i] - from) * (along - stop)),
  );
}

export const ramp = (share, alpha = 1) => `rgb(${rampAt(share).join(" ")} / ${alpha})`;

const ranges = new WeakMap();

/** Gives how dear a cell is, from 0 for the board's cheapest to 1 for its dearest. */
export function dearness({ costs, cells }) {
  if (!ranges.has(costs)) {
    const paid = costs.filter((_, cell) => cells[cell] & FREE);
    const least = paid.reduce((a, b) => Math.min(a, b), Infinity);
    ranges.set(costs, [least, paid.reduce((a, b) => Math.max(a, b), 0) - least]);
  }
  const [least, range] = ranges.get(costs);
  return (cell) => (range ? Math.max(0, Math.min((costs[cell] - least) / range, 1)) : 0);
}
