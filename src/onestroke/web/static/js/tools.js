// The chosen tool, at work on the state's board: the handlers that Solve and Edit share.

import { beside, isFree } from "./board.js";
import { $, chosen } from "./dom.js";
import * as edits from "./edits.js";
import { setBoard, state, undo } from "./store.js";

const TAPS = {
  hole: edits.toggleHole,
  start: edits.toggleStart,
  end: edits.toggleEnd,
  number: edits.toggleCheckpoint,
};

const tool = () => ($("tools").hidden ? "hole" : chosen("tool"));

export function tap(cell) {
  const edit = TAPS[tool()];
  if (edit) setBoard(edit(state.board, cell));
}

export function side(a, b) {
  setBoard(edits.setWall(state.board, a, b, !edits.hasWall(state.board, a, b)));
}

// Holes and walls are painted by dragging. The first spot decides whether to add or remove.

export function paintHoles(first) {
  if (tool() !== "hole") return null;
  const free = !isFree(state.board, first.cell);
  return brush(first, ({ cell }) => edits.setFree(state.board, cell, free));
}

export function paintWalls(first) {
  const upright = Math.abs(first.x) > Math.abs(first.y);
  const across = ({ cell, x, y }) =>
    beside(state.board, cell, upright ? (x < 0 ? "L" : "R") : y < 0 ? "U" : "D");
  if (tool() !== "wall" || across(first) === null) return null;
  const standing = !edits.hasWall(state.board, first.cell, across(first));
  return brush(first, (spot) => {
    const other = across(spot);
    return other === null ? state.board : edits.setWall(state.board, spot.cell, other, standing);
  });
}

/** A gesture that paints each spot, and is undone as one. */
function brush(first, paint) {
  setBoard(paint(first));
  const drag = (spot) => {
    const board = paint(spot);
    if (board !== state.board) setBoard(board, {}, true);
  };
  return { drag, cancel: undo };
}
