// The chosen tool and its setting, at work on the state's board: what Solve and Edit share.

import { dragMark, paintCosts, paintHoles, paintWalls } from "./brushes.js";
import { $, choose, chosen, onChoice } from "./dom.js";
import * as edits from "./edits.js";
import { setBoard, state } from "./store.js";
import { attempt, notify } from "./verdict.js";
import { t } from "./words.js";

// The numbers that were taken away from `board`, as they then read. Taps put these back first.
let removed = { board: null, numbers: [] };

const tool = () => chosen("tool");
const gaps = () => (removed.board === state.board ? removed.numbers : []);
const setting = (id, usual) => ($(id).validity.valid ? $(id).valueAsNumber : usual);

function nextNumber() {
  const { checkpoints, start } = state.board;
  return gaps()[0] ?? checkpoints.length + (start === null ? 1 : 2);
}

export function showTools() {
  for (const part of document.querySelectorAll("[data-tool]")) {
    part.hidden = part.dataset.tool !== chosen("tool");
  }
  $("number").value = nextNumber();
  $("no-start").disabled = state.board.start === null;
  if (state.board.ends.length > 1) $("several").checked = true;
}

/** Place the number in the field; or, if that is as we left it, take away the cell's number. */
function tapNumber(board, cell) {
  const wanted = setting("number", nextNumber());
  const isTyped = wanted !== nextNumber();
  let number = board.checkpoints.indexOf(cell) + 1;
  if (!number || isTyped) {
    const numbers = isTyped ? [] : gaps().slice(1);
    removed = { board: edits.setNumber(board, cell, wanted), numbers };
  } else {
    for (const gap of gaps()) if (gap <= number) number++;
    const numbers = [...gaps(), number].sort((a, b) => a - b);
    removed = { board: edits.removeNumber(board, cell), numbers };
  }
  return removed.board;
}

/** Give a cell the cost in the field or, if it has that, take it back to 1. */
function costAfterTap(board, cell) {
  const cost = $("cost").valueAsNumber;
  return edits.costOf(board, cell) === cost ? 1 : cost;
}

function lacksCost() {
  const lacks = tool() === "cost" && !$("cost").validity.valid;
  if (lacks) notify(t("Type a cost first: a number, 0 or more."), "bad");
  return lacks;
}

const TAPS = {
  hole: edits.toggleHole,
  start: edits.setStart,
  end: (board, cell) => edits.toggleEnd(board, cell, $("several").checked),
  number: tapNumber,
  cost: (board, cell) => edits.setCost(board, cell, costAfterTap(board, cell)),
};

/** A tap in Solve corrects a cell, and brings out the tools, with Undo among them. */
export function tap(cell) {
  if ($("tools").hidden) choose("tool", "hole");
  const edit = TAPS[tool()];
  if (!edit || lacksCost()) return;
  attempt(() => setBoard(edit(state.board, cell), { correcting: state.view === "solve" || null }));
}

export function side(a, b) {
  setBoard(edits.setWall(state.board, a, b, !edits.hasWall(state.board, a, b)));
}

/** A gesture, if the tool has one here. In Solve a drag over the cells pans, and makes no hole. */
export function press(spot) {
  const { board, view } = state;
  if (tool() === "move" || $("tools").hidden || lacksCost()) return null;
  if (tool() === "wall") return paintWalls(spot, side);
  if (tool() === "cost") return paintCosts(spot, costAfterTap(board, spot.cell));
  if (edits.isMarked(board, spot.cell)) return dragMark(spot, tap);
  return tool() === "hole" && view === "edit" ? paintHoles(spot) : null;
}

onChoice("tool", showTools);
$("no-start").onclick = () => setBoard({ ...state.board, start: null });
