// A large board from afar: a bitmap of a few pixels a cell, so that panning only has to copy it.

import { FREE, WALL_DOWN, WALL_RIGHT, placeOf } from "../board.js";
import { dearness, ramp, rampAt } from "./palette.js";
import { centreOf, outline, squareAt } from "./shapes.js";

const sheet = document.createElement("canvas");
const SHADES = Array.from({ length: 256 }, (_, i) => pixelOf(rampAt(i / 255)));
const THINNEST = 3; // pixels, of a route
const MOST_TRACED = 30_000; // cells; a longer route fills the maze, and shows anyway
const COLOURS = 48;
let painted = {};

export function paintFar({ pen, palette, scale }, scene) {
  const { rows, cols } = scene.board;
  if (painted.scene !== scene || painted.palette !== palette) paintSheet(scene, palette);
  painted = { scene, palette };
  pen.imageSmoothingEnabled = scale * devicePixelRatio < (2 * sheet.width) / cols;
  pen.drawImage(sheet, 0, 0, cols, rows);
  if (!scene.maze || scale >= THINNEST) return;
  const { board, path, drawn, span, route } = scene;
  const trace = (cells, width, colour) => {
    pen.beginPath();
    for (const cell of cells) pen.lineTo(...centreOf(board, cell));
    outline(pen, width / scale, colour);
  };
  const stride = Math.ceil(span / COLOURS);
  for (let from = 0; from < drawn && drawn <= MOST_TRACED; from += stride) {
    trace(path.slice(from, Math.min(from + stride + 1, drawn)), THINNEST, ramp(from / span));
  }
  if (route.length <= MOST_TRACED) trace(route, THINNEST / 2, palette.route);
}

function paintSheet(scene, palette) {
  const { board, maze, path, drawn, span, route } = scene;
  const { rows, cols, cells } = board;
  const unit = Math.max(2, Math.min(5, Math.floor(1000 / Math.max(rows, cols))));
  const image = new ImageData(cols * unit, rows * unit);
  const pixels = new Uint32Array(image.data.buffer);
  const channels = (name) => palette[name].match(/\w\w/g).map((hex) => parseInt(hex, 16));
  const colour = (name) => pixelOf(channels(name));
  const [wall, spent, flag, bad, dotted] = ["wall", "spent", "flag", "bad", "route"].map(colour);
  const squares = { dark: colour("dark"), light: colour("light") };
  const [floor, hole] = maze ? [colour("floor"), wall] : [colour("tile"), 0];

  function box(cell, pixel, width = unit, height = unit, dx = 0, dy = 0) {
    let at = (Math.floor(cell / cols) * unit + dy) * image.width + (cell % cols) * unit + dx;
    for (let y = 0; y < height; y++, at += image.width) {
      for (let x = 0; x < width; x++) pixels[at + x] = pixel;
    }
  }

  function link(a, b, pixel, thickness) {
    const [across, down] = Math.abs(a - b) === cols ? [0, unit] : [unit, 0];
    const inset = (unit - 1 - thickness) >> 1;
    box(Math.min(a, b), pixel, thickness + across, thickness + down, inset, inset);
  }

  const shareOf = board.costs && dearness(board);
  const terrain = blend(channels(maze ? "floor" : "tile"), channels("earth"));
  pixels.fill(floor);
  cells.forEach((byte, cell) => {
    if (!(byte & FREE)) box(cell, hole);
    else if (scene.shaded) box(cell, squares[squareAt(...placeOf(board, cell))]);
    else if (shareOf) box(cell, terrain[Math.round(255 * shareOf(cell))]);
  });
  for (const cell of scene.spent) box(cell, spent);
  for (const cell of scene.unreached) box(cell, bad);
  for (const cell of [...scene.frontier, ...scene.flagged, ...scene.noted]) box(cell, flag);
  cells.forEach((byte, cell) => {
    if (byte & WALL_RIGHT) box(cell, wall, 1, unit, unit - 1, 0);
    if (byte & WALL_DOWN) box(cell, wall, unit, 1, 0, unit - 1);
  });
  for (let i = 1; i < Math.floor(drawn); i++) {
    link(path[i - 1], path[i], SHADES[Math.min(255, Math.floor((255 * i) / span))], unit - 1);
  }
  for (let i = 1; i < route.length; i++) link(route[i - 1], route[i], dotted, unit >> 1);
  for (const cell of scene.repeats) box(cell, flag);
  Object.assign(sheet, { width: image.width, height: image.height });
  sheet.getContext("2d").putImageData(image, 0, 0);
}

/** 256 pixels, from one colour to another. */
function blend(from, to) {
  const mixed = (share) => from.map((level, i) => level + (to[i] - level) * share);
  return Array.from({ length: 256 }, (_, i) => pixelOf(mixed(i / 255)));
}

function pixelOf([red, green, blue]) {
  return new Uint32Array(Uint8Array.of(red, green, blue, 255).buffer)[0];
}
