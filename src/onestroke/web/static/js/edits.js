// The editor's tools. Each takes a board and returns a new one, or the same if nothing changes.
// No tool takes away a mark but the one that it was asked to.

import { FREE, beside, cellAt, isFree, openBoard, placeOf, wallBetween } from "./board.js";
import { WALL_DOWN, WALL_RIGHT } from "./board.js";
import { Refusal } from "./verdict.js";
import { t } from "./words.js";

const without = (cells, cell) => cells.filter((other) => other !== cell);
export const marksOf = (board) => without([board.start, ...board.ends, ...board.checkpoints], null);
export const isMarked = (board, cell) => marksOf(board).includes(cell);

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

export function setFree(board, cell, free) {
  const stays = isFree(board, cell) === free || isMarked(board, cell);
  return stays ? board : withBit(board, cell, FREE, free);
}

function unlessMarked(board, cell) {
  if (isMarked(board, cell)) throw new Refusal(t("A mark stands here. Move it first."));
  return board;
}

export function toggleHole(board, cell) {
  return setFree(unlessMarked(board, cell), cell, !isFree(board, cell));
}

export function hasWall(board, a, b) {
  const [holder, bit] = wallBetween(board, a, b);
  return (board.cells[holder] & bit) !== 0;
}

export function setWall(board, a, b, standing) {
  if (hasWall(board, a, b) === standing) return board;
  return withBit(board, ...wallBetween(board, a, b), standing);
}

export function moveMark(board, from, to) {
  if (!isFree(board, to) || isMarked(board, to)) return board;
  return withMarksMoved(board, (mark) => (mark === from ? to : mark));
}

/** Put the start, or number 1, on a cell. */
export function setStart(board, cell) {
  if (cell === (board.checkpoints[0] ?? board.start)) return board;
  const next = setFree(unlessMarked(board, cell), cell, true);
  if (board.checkpoints.length) return moveMark(next, board.checkpoints[0], cell);
  return { ...next, start: cell };
}

/** Take an end away, or else move the end here or, if there may be `several`, add one. */
export function toggleEnd(board, cell, several) {
  if (board.ends.includes(cell)) return { ...board, ends: without(board.ends, cell) };
  const next = setFree(unlessMarked(board, cell), cell, true);
  return withOneEndIfNumbered({ ...next, ends: several ? [...board.ends, cell] : [cell] });
}

/** Give a cell this number; those from it on count one more. A marked start is number 1. */
export function setNumber(board, cell, number) {
  const checkpoints = without(without([board.start, ...board.checkpoints], null), cell);
  checkpoints.splice(number - 1, 0, cell);
  const marks = { start: null, ends: without(board.ends, cell), checkpoints };
  return withOneEndIfNumbered({ ...setFree(board, cell, true), ...marks });
}

export function removeNumber(board, cell) {
  return { ...board, checkpoints: without(board.checkpoints, cell) };
}

function withOneEndIfNumbered(board) {
  if (board.checkpoints.length && board.ends.length > 1) {
    throw new Refusal(t("A board with numbers has only one end."));
  }
  return board;
}

export const costOf = (board, cell) => board.costs?.[cell] ?? 1;

/** Each move pays for the cell that it enters. */
export const priceOf = (board, path) =>
  path.slice(1).reduce((sum, cell) => sum + costOf(board, cell), 0);

export function setCost(board, cell, cost) {
  if (!isFree(board, cell) || costOf(board, cell) === cost) return board;
  const costs = board.costs?.slice() ?? new Float64Array(board.cells.length).fill(1);
  costs[cell] = cost;
  const isFlat = costs.every((other, at) => other === 1 || !isFree(board, at));
  return { ...board, costs: isFlat ? null : costs };
}

export function invert(board) {
  const cells = board.cells.map((byte) => byte ^ FREE);
  for (const mark of marksOf(board)) cells[mark] |= FREE;
  return { ...board, cells };
}

/** Add or cut rows at the bottom and columns at the right. */
export function resize(board, rows, cols) {
  if (rows === board.rows && cols === board.cols) return board;
  const costs = board.costs && new Float64Array(rows * cols).fill(1);
  const next = { ...board, rows, cols, cells: openBoard(rows, cols).cells, costs };
  const moved = (cell) => cellAt(next, placeOf(board, cell));
  board.cells.forEach((byte, old) => {
    const cell = moved(old);
    if (cell === null) return;
    if (beside(next, cell, "R") === null) byte &= ~WALL_RIGHT;
    if (beside(next, cell, "D") === null) byte &= ~WALL_DOWN;
    next.cells[cell] = byte;
    if (costs) costs[cell] = board.costs[old];
  });
  return withMarksMoved(next, moved);
}
