// What stands on the board: start, ends, numbers, faults, the hint, the stroke's face, the cursor.
// From afar they keep a size that can be seen.

import { cellAt } from "../board.js";
import { isMarked } from "../edits.js";
import { letterOf } from "../letters.js";
import { isNumbered } from "./figures.js";
import { ramp } from "./palette.js";
import { centreOf, disc, headOf, inSight, line, outline } from "./shapes.js";

const SMALLEST = 18; // pixels
const SMALLEST_TAG = 25;
const MOST_FLAGS = 200;
const FACE_INK = "#2a1748";

/** `places` are those that the page's sentences call by a letter. */
export function paintMarks(view, scene, { cursor, places }) {
  const { pen, palette, sight, scale } = view;
  const { board, drawn, span } = scene;
  const size = Math.max(1, SMALLEST / scale);

  function stamp(point, paint, ...details) {
    if (!inSight(sight, point)) return;
    pen.save();
    pen.translate(...point);
    pen.scale(size, size);
    paint(pen, ...details);
    pen.restore();
  }
  const on = (cell, ...rest) => cell === null || stamp(centreOf(board, cell), ...rest);
  const letters = new Map(places.map((place, i) => [cellAt(board, place), letterOf(i)]));
  const signOf = (cell) => (!isMarked(board, cell) && letters.get(cell)) || "!";

  if (scene.crossed) paintCrossing(view, scene);
  const isBadged = scene.flagged.length <= MOST_FLAGS;
  if (isBadged) {
    for (const cell of scene.flagged) on(cell, badge, signOf(cell), palette.flag, FACE_INK);
  }
  on(board.start ?? scene.path[0] ?? null, start);
  for (const end of board.ends) on(end, flag, palette, board.loop && !scene.maze);
  const flagged = new Set(scene.flagged);
  board.checkpoints.forEach((cell, i) => {
    const colours = flagged.has(cell) ? [palette.flag, FACE_INK] : [palette.ink, palette.paper];
    on(cell, badge, i + 1, ...colours);
  });
  on(scene.hinted ?? null, target, palette.ink);
  if (drawn >= 1 && !isNumbered(view, scene)) {
    const { point, heading } = headOf(scene);
    const number = board.checkpoints.indexOf(scene.path[Math.round(drawn) - 1]) + 1;
    const colour = ramp((drawn - 1) / span);
    if (number) stamp(point, badge, number, colour, "#fff", 0.37);
    else stamp(point, face, heading, colour);
  }
  const tagSize = Math.max(0.75, SMALLEST_TAG / scale) / size;
  for (const [cell, letter] of letters) {
    const isSigned = isBadged && flagged.has(cell) && signOf(cell) === letter;
    if (cell === null || isSigned) continue;
    stamp(
      centreOf(board, cell).map((at) => at - 0.28),
      tag,
      letter,
      palette,
      tagSize,
    );
  }
  on(cursor, frame, palette.ink);
}

/** A line along each of the two stretches, whose ends are the four flagged cells. */
function paintCrossing({ pen, scale }, { board, flagged }) {
  [0, 2].forEach((first) => {
    pen.beginPath();
    line(pen, ...centreOf(board, flagged[first]), ...centreOf(board, flagged[first + 1]));
    outline(pen, Math.max(0.14, 3 / scale), ramp(0.4 + first / 5));
  });
}

function tag(pen, letter, { flag: colour }, size) {
  pen.scale(size, size);
  badge(pen, letter, colour, FACE_INK);
}

function start(pen) {
  disc(pen, [0, 0], 0.33, ramp(0));
  disc(pen, [0, 0], 0.14, "#fff");
}

function flag(pen, { ink, paper }, isIgnored) {
  if (isIgnored) pen.globalAlpha = 0.35;
  disc(pen, [0, 0], 0.33, ink);
  pen.beginPath();
  pen.moveTo(-0.09, 0.18);
  pen.lineTo(-0.09, -0.16);
  pen.lineTo(0.16, -0.06);
  pen.lineTo(-0.09, 0.04);
  pen.fillStyle = paper;
  pen.fill();
  outline(pen, 0.05, paper);
}

function badge(pen, text, colour, ink, radius = 0.3) {
  disc(pen, [0, 0], radius, colour);
  pen.scale(0.01, 0.01); // browsers do not draw fonts of less than a pixel
  Object.assign(pen, { font: "700 34px system-ui, sans-serif", textAlign: "center" });
  pen.fillStyle = ink;
  pen.fillText(text, 0, 12, 48);
}

function target(pen, colour) {
  pen.beginPath();
  pen.arc(0, 0, 0.4, 0, 2 * Math.PI);
  pen.setLineDash([0.13, 0.149]);
  outline(pen, 0.06, colour);
}

function face(pen, [dx, dy], colour) {
  disc(pen, [0, 0], 0.385, "#fff");
  disc(pen, [0, 0], 0.345, colour);
  pen.translate(dx * 0.04, dy * 0.04);
  for (const x of [-0.125, 0.125]) {
    disc(pen, [x, -0.06], 0.1, "#fff");
    disc(pen, [x + dx * 0.035, dy * 0.035 - 0.06], 0.055, FACE_INK);
  }
  pen.beginPath();
  pen.arc(0, 0.07, 0.09, 0.18 * Math.PI, 0.82 * Math.PI);
  outline(pen, 0.04, FACE_INK);
}

function frame(pen, colour) {
  pen.beginPath();
  pen.roundRect(-0.48, -0.48, 0.96, 0.96, 0.24);
  outline(pen, 0.06, colour);
}
