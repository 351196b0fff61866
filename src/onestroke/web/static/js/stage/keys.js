// The keyboard on the canvas.
//
// A view's `key(name, move)` has the first say, and returns true if it took the key. In a view with
// `tap(cell)`, arrows then move a cursor, Space taps, and Shift with an arrow goes to `side(a, b)`.

import { STEPS, beside, isFree, placeOf, startOf, stepFrom } from "../board.js";
import { state } from "../store.js";
import { announce } from "../verdict.js";
import { t } from "../words.js";
import { canvas, pointAt, zoom } from "./stage.js";

const MOVES = { ArrowUp: "U", ArrowRight: "R", ArrowDown: "D", ArrowLeft: "L" };
const ZOOMS = { "+": 1.6, "=": 1.6, "-": 1 / 1.6, 0: 0 };
let cursor = 0;

export function listenToKeys(view) {
  addEventListener("keydown", (event) => {
    const { key, target, shiftKey } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const isArrowOnButton = key in MOVES && target.matches("button") && !target.closest("dialog");
    if (target !== canvas && target !== document.body && !isArrowOnButton) return;
    if (key in ZOOMS) zoom(ZOOMS[key]);
    else if (!view().key?.(key, MOVES[key]) && !steer(view(), key, shiftKey)) return;
    event.preventDefault();
    canvas.focus();
  });
  canvas.onblur = () => pointAt(null);
}

function steer(view, key, shifted) {
  if (!view.tap) return false;
  cursor = Math.min(cursor, state.board.cells.length - 1);
  if (key in MOVES) {
    const next = beside(state.board, cursor, MOVES[key]);
    if (next !== null && shifted) view.side?.(cursor, next);
    else cursor = next ?? cursor;
  } else if (key === " " || key === "Enter") view.tap(cursor);
  else return false;
  pointAt(cursor, true);
  announce(describe(cursor));
  return true;
}

/** A cell in words, for those who cannot see the canvas. */
export function describe(cell) {
  const { board } = state;
  const [row, col] = placeOf(board, cell);
  const number = board.checkpoints.indexOf(cell) + 1;
  const ways = Object.keys(STEPS).filter((move) => stepFrom(board, cell, move) !== null);
  const words = [
    t("Row {row}, column {col}", { row, col }),
    cell === startOf(board) && t("Start"),
    board.ends.includes(cell) && t("End"),
    number && t("Number {number}", { number }),
    isFree(board, cell) ? t("Open: {ways}", { ways: ways.map(nameOf).join(", ") }) : t("Hole"),
  ];
  return words.filter(Boolean).join(". ");
}

export const nameOf = (move) => ({ U: t("up"), R: t("right"), D: t("down"), L: t("left") })[move];
