// The board's colours: the theme's, read from the style sheet, and the ramp along a stroke.

const NAMES = "tile lip hole dark light wall floor spent flag route ink paper".split(" ");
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
