// The board itself from close by: tiles, or a maze's floor, and the walls.

import { FREE, WALL_DOWN, WALL_RIGHT, placeOf } from "../board.js";
import { dearness, ramp } from "./palette.js";
import { disc, line, outline, placesInSight, squareAt } from "./shapes.js";

const FIGURES_FROM = 30; // pixels a cell

export function paintGround(view, scene) {
  const { pen, palette, sight } = view;
  const { board, maze, path, drawn, span } = scene;
  const fill = maze ? fillSquare : fillTile;
  const tint = (cells, colourAt, count) => {
    for (const i of placesInSight(sight, board, cells, count)) {
      fill(view, ...placeOf(board, cells[i]).reverse(), colourAt(i));
    }
  };
  if (maze) paintMaze(view, board);
  else paintTiles(view, scene);
  if (board.costs) paintCosts(view, board, fill);
  tint(scene.spent, () => (board.costs ? `${palette.spent}b0` : palette.spent));
  tint(scene.frontier, () => `${palette.flag}99`);
  tint(scene.flagged, () => `${palette.flag}55`);
  if (!maze) tint(path, (i) => ramp(i / span, 0.3), Math.round(drawn));
  tint(scene.unreached, () => `${palette.bad}99`);
  tint(scene.atRisk, () => `${palette.flag}38`);
  tint(scene.noted, () => `${palette.flag}99`);
  if (board.costs && view.scale >= FIGURES_FROM) writeCosts(view, board);
  if (scene.ruled) paintLines(view, 1 / view.scale, palette.hole);
  const traceWalls = (x, y, byte) => {
    if (byte & WALL_RIGHT) line(pen, x + 1, y, x + 1, y + 1);
    if (byte & WALL_DOWN) line(pen, x, y + 1, x + 1, y + 1);
  };
  pen.beginPath();
  for (const [cell, bit] of scene.notedWalls) traceWalls(...placeOf(board, cell).reverse(), bit);
  outline(pen, 0.36, palette.flag);
  pen.beginPath();
  if (maze) pen.rect(0, 0, board.cols, board.rows);
  eachCell(view, board, traceWalls);
  outline(pen, 0.13, palette.wall);
}

/** The dearer a cell, the darker. */
function paintCosts(view, board, fill) {
  const shareOf = dearness(board);
  eachCell(view, board, (x, y, byte) => {
    view.pen.globalAlpha = shareOf(y * board.cols + x);
    if (byte & FREE) fill(view, x, y, view.palette.earth);
  });
  view.pen.globalAlpha = 1;
}

function writeCosts(view, board) {
  const { pen, palette } = view;
  pen.save();
  Object.assign(pen, { globalAlpha: 0.75, fillStyle: palette.ink, font: "600 26px system-ui" });
  pen.scale(0.01, 0.01); // browsers do not draw fonts of less than a pixel
  eachCell(view, board, (x, y, byte) => {
    const cost = Number(board.costs[y * board.cols + x].toPrecision(3));
    if (byte & FREE && cost !== 1) pen.fillText(cost, 100 * x + 12, 100 * y + 32, 76);
  });
  pen.restore();
}

function paintTiles(view, { board, shaded }) {
  const { palette, rounded } = view;
  eachCell(view, board, (x, y, byte) => {
    if (!(byte & FREE)) return disc(view.pen, [x + 0.5, y + 0.5], 0.06, palette.hole);
    if (rounded) fillTile(view, x, y + 0.045, palette.lip);
    fillTile(view, x, y, shaded ? palette[squareAt(x, y)] : palette.tile);
  });
}

function paintMaze(view, board) {
  const { pen, palette } = view;
  pen.fillStyle = palette.floor;
  pen.fillRect(0, 0, board.cols, board.rows);
  paintLines(view, 0.02, `${palette.hole}70`);
  eachCell(view, board, (x, y, byte) => byte & FREE || fillSquare(view, x, y, palette.wall));
}

function paintLines({ pen, sight }, width, colour) {
  pen.beginPath();
  for (let x = sight.left; x < sight.right; x++) line(pen, x, sight.top, x, sight.bottom);
  for (let y = sight.top; y < sight.bottom; y++) line(pen, sight.left, y, sight.right, y);
  outline(pen, width, colour);
}

function fillTile({ pen, rounded }, x, y, colour) {
  pen.fillStyle = colour;
  if (!rounded) return pen.fillRect(x + 0.05, y + 0.05, 0.9, 0.9);
  pen.beginPath();
  pen.roundRect(x + 0.05, y + 0.05, 0.9, 0.88, 0.22);
  pen.fill();
}

function fillSquare({ pen, scale }, x, y, colour) {
  const overlap = 0.4 / scale; // hides the seams between neighbours
  pen.fillStyle = colour;
  pen.fillRect(x - overlap, y - overlap, 1 + 2 * overlap, 1 + 2 * overlap);
}

function eachCell({ sight }, { cells, cols }, visit) {
  for (let y = sight.top; y < sight.bottom; y++) {
    for (let x = sight.left; x < sight.right; x++) visit(x, y, cells[y * cols + x]);
  }
}
