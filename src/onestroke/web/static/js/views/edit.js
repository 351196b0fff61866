// Edit: paint a board, and see at once whether it has a solution, how many, and how hard it is.

import { answerRoute, askAbout, lengthOf, pathIn, reasonIn, sayFailure } from "../answers.js";
import { pause } from "../api.js";
import { beside, isFree, openBoard } from "../board.js";
import { $, chosen } from "../dom.js";
import * as edits from "../edits.js";
import { display } from "../stage/stage.js";
import { setBoard, state, undo } from "../store.js";
import { say } from "../verdict.js";
import { lang, t } from "../words.js";

export const help = t(
  "Arrow keys choose a cell, Space uses the tool, and Shift with an arrow sets a wall.",
);

const QUICKLY = { timeout: 5 };
const TAPS = {
  hole: edits.toggleHole,
  start: edits.toggleStart,
  end: edits.toggleEnd,
  number: edits.toggleCheckpoint,
};

export async function show(signal) {
  const { board, job } = state;
  $("rows").value = board.rows;
  $("cols").value = board.cols;
  $("loop").checked = board.loop;
  display();
  say("busy", t("Solving…"));
  await pause(120, signal);
  const result = await askAbout(answerRoute(), {}, signal);
  display({ route: pathIn(result), ...reasonIn(result) });
  if (result.status !== "solved") return sayFailure(result);
  if (job === "maze") return say("good", t("Shortest route"), result.notes.join(" "), [lengthOf(result)]);
  say("busy", t("It has a solution"), t("Counting…"));
  const { count } = await askAbout("count", {}, signal, QUICKLY);
  const text = count ? "" : t("The solutions could not be counted in a few seconds.");
  say("good", countInWords(count), text);
  const { grade } = await askAbout("grade", {}, signal, QUICKLY);
  const grades = { easy: t("Easy"), medium: t("Medium"), hard: t("Hard"), expert: t("Expert") };
  say("good", countInWords(count), text, [grades[grade]]);
}

function countInWords(count) {
  if (!count) return t("It has a solution");
  if (count === "1") return t("Exactly one solution");
  if (count.length <= 15) return t("{count} solutions", { count: BigInt(count).toLocaleString(lang) });
  const power = String(count.length - 1).replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[digit]);
  return t("About {count} solutions", { count: `${count[0]}.${count.slice(1, 3)} × 10${power}` });
}

export function tap(cell) {
  const edit = TAPS[chosen("tool")];
  if (edit) setBoard(edit(state.board, cell));
}

export function side(a, b) {
  setBoard(edits.setWall(state.board, a, b, !edits.hasWall(state.board, a, b)));
}

/** Holes and walls are painted by dragging. The first spot decides whether to add or remove. */
export function press(first) {
  const tool = chosen("tool");
  if (tool === "hole") {
    const free = !isFree(state.board, first.cell);
    return brush(first, ({ cell }) => edits.setFree(state.board, cell, free));
  }
  if (tool !== "wall") return null;
  const upright = Math.abs(first.x) > Math.abs(first.y);
  const across = ({ cell, x, y }) =>
    beside(state.board, cell, upright ? (x < 0 ? "L" : "R") : y < 0 ? "U" : "D");
  if (across(first) === null) return null;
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

function resize() {
  if (!$("rows").reportValidity() || !$("cols").reportValidity()) return;
  setBoard(edits.resize(state.board, $("rows").valueAsNumber, $("cols").valueAsNumber));
}

$("rows").onchange = $("cols").onchange = resize;
for (const button of document.querySelectorAll("[data-steps]")) {
  button.onclick = () => {
    $(button.dataset.steps).stepUp(button.value);
    resize();
  };
}
$("loop").onchange = () => setBoard(edits.setLoop(state.board, $("loop").checked));
$("invert").onclick = () => setBoard(edits.invert(state.board));
$("clear").onclick = () => setBoard(openBoard(state.board.rows, state.board.cols), { source: null });
