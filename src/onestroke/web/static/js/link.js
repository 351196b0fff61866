// The state of the page as the fragment of its address; docs/web.md gives the format.
// Links outlive releases: a change of meaning needs a new version, and the old ones stay readable.

import { FREE, MAX_SIDE, STEPS, WALL_DOWN, WALL_RIGHT } from "./board.js";
import { beside, isFree, movesOf, openBoard, pathOf, startOf } from "./board.js";
import { t } from "./words.js";

const VERSION = "1";
const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const LAYERS = { free: FREE, right: WALL_RIGHT, down: WALL_DOWN };

const WATCHED = { search: null, order: "URDL", seed: 0, step: 0 };
export const DEFAULTS = { view: "solve", job: "stroke", ...WATCHED };
const PATTERNS = {
  view: /^(solve|edit|play|watch)$/,
  job: /^(stroke|maze)$/,
  search: /^(depth-first|attempts)$/,
  order: /^(?!.*(.).*\1)[URDL]{4}$/,
  seed: /^\d{1,9}$/,
  step: /^\d{1,9}$/,
};

export function encode(state) {
  const { board, path } = state;
  const fields = { v: VERSION, size: `${board.rows}x${board.cols}` };
  for (const [name, bit] of Object.entries(LAYERS)) fields[name] = pack(board.cells, bit);
  Object.assign(fields, {
    start: board.start,
    ends: board.ends.join("."),
    numbers: board.checkpoints.join("."),
    loop: board.loop ? 1 : null,
    id: board.id,
    path: path.length > (startOf(board) === null ? 0 : 1) ? path[0] + movesOf(board, path) : null,
  });
  for (const name in DEFAULTS) if (state[name] !== DEFAULTS[name]) fields[name] = state[name];
  const given = Object.entries(fields).filter(([, value]) => value !== null && value !== "");
  return `#${new URLSearchParams(given)}`;
}

export function decode(fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  if (Number(fields.get("v")) > VERSION) {
    throw new Error(t("This link was made by a newer version of onestroke."));
  }
  expect(fields.get("v") === VERSION);
  const board = decodeBoard(fields);
  const state = { ...DEFAULTS, board, path: decodePath(board, fields.get("path")) };
  for (const [name, pattern] of Object.entries(PATTERNS)) {
    if (!fields.has(name)) continue;
    expect(pattern.test(fields.get(name)));
    state[name] = DEFAULTS[name] === 0 ? Number(fields.get(name)) : fields.get(name);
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

function expect(value) {
  if (!value) throw new Error(t("This link is damaged or cut short."));
  return value;
}
