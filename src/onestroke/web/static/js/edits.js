// The editor's tools. Each takes a board and returns a new one.

import { FREE, beside, cellAt, isFree, openBoard, placeOf, wallBetween } from "./board.js";
import { WALL_DOWN, WALL_RIGHT } from "./board.js";

const without = (cells, cell) => cells.filter((other) => other !== cell);

function withBit(board, cell, bit, on) {
  const cells = board.cells.slice();
  cells[cell] = on ? cells[cell] | bit : cells[cell] & ~bit;
  return { ...board, cells };
}

/** Move every mark to `moved(cell)`, or drop it where that is null. */
function withMarksMoved(board, moved) {
  const all = (cells) => without(cells.map(moved), null);
  const start = board.start === null ? null : moved(board.start);
  return { ...board, start, ends: all(board.ends), checkpoints: all(board.checkpoints) };
}

const unmarked = (board, cell) => withMarksMoved(board, (mark) => (mark === cell ? null : mark));

export function setFree(board, cell, free) {
  if (isFree(board, cell) === free) return board;
  return unmarked(withBit(board, cell, FREE, free), cell);
}

export const toggleHole = (board, cell) => setFree(board, cell, !isFree(board, cell));

export function hasWall(board, a, b) {
  const [holder, bit] = wallBetween(board, a, b);
  return (board.cells[holder] & bit) !== 0;
}

export function setWall(board, a, b, standing) {
  if (hasWall(board, a, b) === standing) return board;
  return withBit(board, ...wallBetween(board, a, b), standing);
}

const cleared = (board, cell) => unmarked(setFree(board, cell, true), cell);

export function toggleStart(board, cell) {
  const next = cleared(board, cell);
  if (!board.checkpoints.length) return { ...next, start: board.start === cell ? null : cell };
  return { ...next, checkpoints: [cell, ...without(board.checkpoints.slice(1), cell)] };
}

export function toggleEnd(board, cell) {
  const next = { ...cleared(board, cell), loop: false };
  if (board.checkpoints.length) {
    return { ...next, checkpoints: [...without(board.checkpoints.slice(0, -1), cell), cell] };
  }
  return board.ends.includes(cell) ? next : { ...next, ends: [...next.ends, cell] };
}

/** Take a number away, or add the next one. A start that is already marked becomes number 1. */
export function toggleCheckpoint(board, cell) {
  const next = cleared(board, cell);
  if (board.checkpoints.includes(cell)) return next;
  const checkpoints = without([next.start, ...next.checkpoints, cell], null);
  return { ...next, start: null, ends: [], checkpoints };
}

export const setLoop = (board, loop) => ({ ...board, loop, ends: loop ? [] : board.ends });

export function invert(board) {
  const cells = board.cells.map((byte) => byte ^ FREE);
  for (const mark of [board.start, ...board.ends, ...board.checkpoints]) {
    if (mark !== null) cells[mark] |= FREE;
  }
  return { ...board, cells };
}

/** Add or cut rows at the bottom and columns at the right. */
export function resize(board, rows, cols) {
  const next = { ...board, rows, cols, cells: openBoard(rows, cols).cells };
  const moved = (cell) => cellAt(next, placeOf(board, cell));
  board.cells.forEach((byte, old) => {
    const cell = moved(old);
    if (cell === null) return;
    if (beside(next, cell, "R") === null) byte &= ~WALL_RIGHT;
    if (beside(next, cell, "D") === null) byte &= ~WALL_DOWN;
    next.cells[cell] = byte;
  });
  return withMarksMoved(next, moved);
}
