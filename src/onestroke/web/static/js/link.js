// The state of the page as the fragment of its address, which is a query string after the `#`.
// Links outlive releases: a change of meaning needs a new version, and the old ones stay readable.
//
// Cells are numbered `row * cols + col`. A bitmap has one bit a cell in that order, six to a
// base64url digit, first cell highest, padded with zeros. A bitmap of all zeros is left out, and so
// is any field that has its default.
//
//   v              the version, 1 or 2; required
//   check          the 32-bit FNV-1a hash of the text after its `&`, in base 36; required in version 2
//   size           ROWSxCOLS; required
//   free           bitmap of the free cells
//   right, down    bitmaps of the cells with a wall on that side
//   start          a cell
//   ends, numbers  cells joined by `.`; the numbers are the checkpoints, in order
//   costs          runs joined by `_`: `1x5_2.5` is five cells of 1, then one of 2.5; by default all 1
//   loop           1 for a closed loop
//   id             the board's id
//   path           the player's stroke: a cell, then moves, such as `1DLD`
//   view           solve (the default), edit, play or watch
//   job            stroke (the default), maze or tour
//   search         depth-first (a maze's default), bfs, dijkstra, astar, backtracking or attempts
//   rival          one of the first four, to run beside it
//   order          the search's order, URDL by default; also in any of the `SPELLINGS`
//   seed           the attempts' seed; by default, one that begins with failures
//   step           the place in the replay, from 0

import { FREE, MAX_SIDE, STEPS, WALL_DOWN, WALL_RIGHT } from "./board.js";
import { beside, isFree, movesOf, openBoard, pathOf, startOf } from "./board.js";
import { Refusal } from "./verdict.js";
import { t } from "./words.js";

const VERSION = 2;
const LONGEST = 1_000_000; // Firefox's limit for an address
const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const LAYERS = { free: FREE, right: WALL_RIGHT, down: WALL_DOWN };

/** Other ways to write U, R, D and L in an order. */
export const SPELLINGS = ["↑→↓←", "上右下左", "北东南西", "北東南西"];
const asLetter = (sign) => "URDL"[SPELLINGS.join("").indexOf(sign) % 4] ?? sign;

const WATCHED = { search: null, rival: null, order: "URDL", seed: null, step: 0 };
export const DEFAULTS = { view: "solve", job: "stroke", ...WATCHED };
const COUNT = /^\d{1,9}$/;
const PATTERNS = {
  view: /^(solve|edit|play|watch)$/,
  job: /^(stroke|maze|tour)$/,
  search: /^(depth-first|bfs|astar|dijkstra|attempts|backtracking)$/,
  rival: /^(depth-first|bfs|astar|dijkstra)$/,
  order: /^(?!.*(.).*\1)[URDL]{4}$/,
  seed: COUNT,
  step: COUNT,
};

/** The fragment, or null if no browser would take one so long. */
export function encode(state) {
  const { board, path } = state;
  const fields = fieldsOf(board);
  if (path.length > (startOf(board) === null ? 0 : 1)) {
    fields.set("path", path[0] + movesOf(board, path));
  }
  for (const name in DEFAULTS) if (state[name] !== DEFAULTS[name]) fields.set(name, state[name]);
  const fragment = `#v=${VERSION}&check=${checksum(fields)}&${fields}`;
  return fragment.length < LONGEST ? fragment : null;
}

export const sameBoard = (one, other) => `${fieldsOf(one)}` === `${fieldsOf(other)}`;

function fieldsOf(board) {
  const fields = [
    ["size", `${board.rows}x${board.cols}`],
    ...Object.entries(LAYERS).map(([name, bit]) => [name, pack(board.cells, bit)]),
    ["start", board.start],
    ["ends", board.ends.join(".")],
    ["numbers", board.checkpoints.join(".")],
    ["costs", board.costs && packCosts(board.costs)],
    ["loop", board.loop ? 1 : null],
    ["id", board.id],
  ];
  return new URLSearchParams(fields.filter(([, value]) => value !== null && value !== ""));
}

/** FNV-1a. It stands before the fields, so that a link cut short still has it. */
function checksum(fields) {
  const bytes = new TextEncoder().encode(fields);
  const sum = bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 0x811c9dc5);
  return (sum >>> 0).toString(36);
}

export function decode(fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  const [version, check] = [Number(fields.get("v")), fields.get("check")];
  if (version > VERSION) {
    throw new Refusal(t("This link was made by a newer version of onestroke."));
  }
  fields.delete("v");
  fields.delete("check");
  expect(version === 1 || check === checksum(fields));
  if (version === 1 && fields.has("step") && !fields.has("seed")) fields.set("seed", 0);
  if (fields.has("order")) fields.set("order", fields.get("order").replace(/./g, asLetter));
  const board = decodeBoard(fields);
  const state = { ...DEFAULTS, board, path: decodePath(board, fields.get("path")) };
  for (const [name, pattern] of Object.entries(PATTERNS)) {
    if (!fields.has(name)) continue;
    expect(pattern.test(fields.get(name)));
    state[name] = pattern === COUNT ? Number(fields.get(name)) : fields.get(name);
  }
  return state;
}

function decodeBoard(fields) {
  const [rows, cols] = expect(fields.get("size")?.match(/^([1-9]\d*)x([1-9]\d*)$/)).slice(1);
  expect(rows <= MAX_SIDE && cols <= MAX_SIDE);
  const board = openBoard(Number(rows), Number(cols));
  board.cells.fill(0);
  for (const [name, bit] of Object.entries(LAYERS)) {
    if (fields.has(name)) unpack(fields.get(name), board.cells, bit);
  }
  board.cells.forEach((byte, cell) => {
    if (byte & WALL_RIGHT) expect(beside(board, cell, "R") !== null);
    if (byte & WALL_DOWN) expect(beside(board, cell, "D") !== null);
  });
  const marks = (name) => (fields.get(name)?.split(".") ?? []).map((cell) => freeCell(board, cell));
  return {
    ...board,
    start: marks("start")[0] ?? null,
    ends: marks("ends"),
    checkpoints: marks("numbers"),
    costs: fields.has("costs") ? unpackCosts(fields.get("costs"), board.cells.length) : null,
    loop: fields.has("loop"),
    id: fields.get("id"),
  };
}

function decodePath(board, text) {
  if (text === null) return [];
  const [, first, moves] = expect(text.match(`^(\\d+)([${Object.keys(STEPS).join("")}]*)$`));
  const path = pathOf(board, freeCell(board, first), moves);
  expect(new Set(path).size === moves.length + 1);
  return path;
}

function freeCell(board, text) {
  expect(/^\d+$/.test(text) && isFree(board, Number(text)));
  return Number(text);
}

/** One bit of every cell, six to a digit, the first cell highest; nothing if no cell has it. */
function pack(cells, bit) {
  const digits = new Uint8Array(Math.ceil(cells.length / 6));
  cells.forEach((byte, cell) => {
    if (byte & bit) digits[Math.floor(cell / 6)] |= 32 >> (cell % 6);
  });
  return digits.some(Boolean) ? Array.from(digits, (digit) => DIGITS[digit]).join("") : null;
}

function unpack(text, cells, bit) {
  expect(/^[\w-]+$/.test(text) && text.length === Math.ceil(cells.length / 6));
  const digits = Array.from(text, (digit) => DIGITS.indexOf(digit));
  for (let cell = 0; cell < cells.length; cell++) {
    if (digits[Math.floor(cell / 6)] & (32 >> (cell % 6))) cells[cell] |= bit;
  }
}

/** Runs of equal costs, such as `1x5_3_2.5x4`. */
function packCosts(costs) {
  const runs = [];
  for (let from = 0, to = 1; from < costs.length; from = to++) {
    while (costs[to] === costs[from]) to++;
    runs.push(to - from > 1 ? `${costs[from]}x${to - from}` : costs[from]);
  }
  return runs.join("_");
}

function unpackCosts(text, size) {
  const costs = new Float64Array(size);
  let filled = 0;
  for (const run of text.split("_")) {
    const [cost, length = 1] = run.split("x").map(Number);
    expect(Number.isFinite(cost) && cost >= 0 && Number.isInteger(length) && length > 0);
    costs.fill(cost, filled, filled + length);
    filled += length;
  }
  expect(filled === size);
  return costs;
}

function expect(value) {
  if (!value) throw new Refusal(t("This link is damaged or cut short."));
  return value;
}
