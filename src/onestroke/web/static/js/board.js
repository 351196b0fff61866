// A board as the page holds it: a byte a cell, with each cell named by its index in reading order.
// Boards are never changed in place. With checkpoints, `start` stays empty, and an end comes after
// the last of them. A loop keeps its ends, for when it is a loop no more, but ignores them.
// `own` holds the keys that its designer added to its JSON, if it came from any.

export const FREE = 1;
export const WALL_RIGHT = 2;
export const WALL_DOWN = 4;
export const STEPS = { U: [-1, 0], R: [0, 1], D: [1, 0], L: [0, -1] };
export const MAX_SIDE = 2048;
const OUR_KEYS = "id grid start end walls checkpoints costs loop map_frame doubts".split(" ");

export function openBoard(rows, cols) {
  const cells = new Uint8Array(rows * cols).fill(FREE);
  const marks = { start: null, ends: [], checkpoints: [] };
  return { rows, cols, cells, ...marks, costs: null, loop: false, id: null, frame: null };
}

export const placeOf = (board, cell) => [Math.floor(cell / board.cols), cell % board.cols];
export const isFree = (board, cell) => (board.cells[cell] & FREE) !== 0;
export const freeCount = (board) => board.cells.reduce((sum, byte) => sum + (byte & FREE), 0);
export const startOf = (board) => board.checkpoints[0] ?? board.start;
export const endsOf = (board) => (board.loop ? [] : board.ends);

/** The cells that a stroke must pass in order. */
export function numbersOf(board) {
  return board.checkpoints.length ? [...new Set([...board.checkpoints, ...endsOf(board)])] : [];
}

/** The cell at `[row, col]`, or null off the board. */
export function cellAt({ rows, cols }, [row, col]) {
  return row >= 0 && row < rows && col >= 0 && col < cols ? row * cols + col : null;
}

export const cellsAt = (board, places) => places.map((place) => cellAt(board, place));

export function beside(board, cell, move) {
  const [row, col] = placeOf(board, cell);
  return cellAt(board, [row + STEPS[move][0], col + STEPS[move][1]]);
}

/** Where the wall between two neighbours is kept: the cell, and its bit. */
export function wallBetween(board, a, b) {
  return [Math.min(a, b), Math.abs(a - b) === board.cols ? WALL_DOWN : WALL_RIGHT];
}

/** The cell that a move leads to, or null if a hole, a wall or the edge is in the way. */
export function stepFrom(board, cell, move) {
  const next = beside(board, cell, move);
  if (next === null || !isFree(board, next)) return null;
  const [holder, wall] = wallBetween(board, cell, next);
  return board.cells[holder] & wall ? null : next;
}

/** The cells that `moves` pass, as far as they can be made. */
export function pathOf(board, first, moves) {
  const path = [first];
  for (const move of moves) {
    const next = stepFrom(board, path.at(-1), move);
    if (next === null) break;
    path.push(next);
  }
  return path;
}

export function movesOf({ cols }, path) {
  const letters = { 1: "R", [-1]: "L", [cols]: "D", [-cols]: "U" };
  return Array.from(path.slice(1), (cell, before) => letters[cell - path[before]]).join("");
}

export function fromJson(json) {
  const board = openBoard(json.grid.length, json.grid[0].length);
  const marks = json.grid.join("");
  for (let cell = 0; cell < marks.length; cell++) {
    if (marks[cell] === "#") board.cells[cell] = 0;
    if (marks[cell] === "S") board.start = cell;
    if (marks[cell] === "E") board.ends.push(cell);
  }
  if (json.end) board.ends.push(board.start); // given only where the S hides an E
  for (const wall of json.walls ?? []) {
    const [holder, bit] = wallBetween(board, ...cellsAt(board, wall));
    board.cells[holder] |= bit;
  }
  const checkpoints = cellsAt(board, json.checkpoints ?? []);
  if (checkpoints.length) Object.assign(board, { start: null, ends: [], checkpoints });
  const costOrOne = (cost, cell) => (isFree(board, cell) ? cost : 1); // a hole may be filled in
  if (json.costs) board.costs = Float64Array.from(json.costs.flat(), costOrOne);
  const own = Object.fromEntries(Object.entries(json).filter(([key]) => !OUR_KEYS.includes(key)));
  const { loop = false, id = null, map_frame: frame = null } = json;
  return { ...board, loop, id, frame, own };
}

export function toJson(board) {
  const { rows, cols, cells, start, costs, loop, id, frame } = board;
  const byRow = (cut) => Array.from({ length: rows }, (_, r) => cut(r * cols, (r + 1) * cols));
  const place = (cell) => placeOf(board, cell);
  const text = new TextDecoder().decode(cells.map((byte) => ".#".charCodeAt(byte & FREE ? 0 : 1)));
  const walls = [];
  cells.forEach((byte, cell) => {
    if (byte & WALL_RIGHT) walls.push([place(cell), place(cell + 1)]);
    if (byte & WALL_DOWN) walls.push([place(cell), place(cell + cols)]);
  });
  const json = {
    id,
    grid: byRow((from, to) => text.slice(from, to)),
    start: start === null ? null : place(start),
    end: endsOf(board).map(place),
    walls,
    checkpoints: numbersOf(board).map(place),
    costs: costs && byRow((from, to) => [...costs.subarray(from, to)]),
    loop,
    map_frame: frame,
  };
  return Object.fromEntries(
    Object.entries(json).filter(([, value]) => value && value.length !== 0),
  );
}
