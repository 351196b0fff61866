// The figures of a lesson: the numbers of rows and columns, and of the cells in order of visit.

import { ramp } from "./palette.js";
import { centreOf, disc, inSight, outline } from "./shapes.js";

export const RULER = 21; // pixels beside the board
const SMALLEST_NUMBERED = 15; // pixels a cell
const DARK_INK = "#262347";

export const isNumbered = ({ scale }, { visited }) =>
  visited.length > 0 && scale >= SMALLEST_NUMBERED;

function figure(pen, number, [x, y], size, colour, halo) {
  pen.save();
  pen.translate(x, y);
  pen.scale(size / 100, size / 100); // browsers do not draw fonts of less than a pixel
  Object.assign(pen, { font: "650 100px system-ui, sans-serif", textAlign: "center" });
  Object.assign(pen, { fillStyle: colour, strokeStyle: halo, lineWidth: 35 });
  if (halo) pen.strokeText(number, 0, 36, 140);
  pen.fillText(number, 0, 36, 140);
  pen.restore();
}

export function paintVisits(view, scene) {
  const { pen, palette, sight, scale } = view;
  const { board, path, route, span, visited, current } = scene;
  const size = Math.max(0.36, Math.min(11 / scale, 0.58));
  const places = new Map(path.map((cell, i) => [cell, i]));
  visited.forEach((cell, i) => {
    const point = centreOf(board, cell);
    if (!inSight(sight, point)) return;
    const isMarked = places.has(cell) || cell === board.start || board.ends.includes(cell);
    if (isMarked) {
      disc(pen, point, Math.max(0.33, size * 0.82), ramp(places.get(cell) / span));
      disc(pen, point, size * 0.74, "#fff");
    }
    const halo = !isMarked && route.includes(cell) && palette.floor;
    figure(pen, i + 1, point, size, isMarked ? DARK_INK : palette.ink, halo);
  });
  if (current === undefined) return;
  pen.beginPath();
  pen.rect(...centreOf(board, current).map((at) => at - 0.42), 0.84, 0.84);
  outline(pen, 0.06, palette.bad);
}

/** Above and left of the board. Zoomed in, they stay at the `corner` of what is in sight. */
export function paintRulers({ pen, palette, scale }, { board }, corner) {
  const [x, y] = corner.map((edge) => Math.max(-0.06 - 9 / scale, edge + 10 / scale));
  const size = Math.max(11, Math.min(scale / 4, 15)) / scale;
  const label = (n, point) => figure(pen, n, point, size, palette.ink, palette.page);
  const widest = board.cols > 10 ? 20 : 16; // pixels for a number and a gap
  const stride = [1, 2, 5].find((cells) => cells * scale >= widest) ?? 10;
  for (let col = 0; col < board.cols; col += stride) label(col, [col + 0.5, y]);
  for (let row = 0; row < board.rows; row += stride) label(row, [x, row + 0.5]);
}
