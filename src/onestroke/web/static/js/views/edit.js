// Edit: paint a board, and see at once whether it has a solution, how many, and how hard it is.

import { answer, askAbout, factsOf, loopNotes, pathIn, reasonIn } from "../answers.js";
import {
  bestRoute,
  sayFailure,
  sayTour,
  sayUnfinished,
  tourCellsIn,
  wholeJson,
} from "../answers.js";
import { newestOnly } from "../api.js";
import { FREE, fromJson, isFree, openBoard } from "../board.js";
import { changesBetween, marksCutOff } from "../changes.js";
import { $ } from "../dom.js";
import * as edits from "../edits.js";
import { display } from "../stage/stage.js";
import { beginAnew, setBoard, state, undo, update } from "../store.js";
import * as tools from "../tools.js";
import { Refusal, attempt, notify, offer, say, showNotes } from "../verdict.js";
import { joined, t } from "../words.js";
import { asTour } from "./opening.js";

export const help = t(
  "Arrow keys choose a cell, Space uses the tool, and Shift with an arrow sets a wall.",
);

const QUICKLY = { timeout: 5 };
const nextSignal = newestOnly();
let remark = {}; // a `note` on how a `board` came about and, while they are compared, the one `before`

export { redo, undo } from "../store.js";
export { side, tap } from "../tools.js";

const isComparing = () => remark.board === state.board && Boolean(remark.before);

function stopComparing() {
  remark.before = null;
  update();
}

/** A tap that ends a comparison, or the typing of a size, does only that: the cell will move. */
export function press(spot) {
  if (isComparing()) return { drag() {}, cancel() {}, release: stopComparing };
  if (!document.activeElement.matches("#rows, #cols")) return tools.press(spot);
  const before = state.board;
  document.activeElement.blur();
  return state.board === before ? tools.press(spot) : { drag() {}, cancel() {} };
}

export function show(signal) {
  signal.onabort = nextSignal;
  $("rows").value = state.board.rows;
  $("cols").value = state.board.cols;
  $("loop").checked = state.board.loop;
  $("repair").disabled = state.job !== "stroke";
  return isComparing() ? compare(remark) : judge(nextSignal());
}

function compare({ before, board, note, kinds }) {
  const { cells: noted, walls: notedWalls } = changesBetween(before, board);
  const twin = { board, noted, notedWalls, caption: t("After") };
  display({ board: before, noted, notedWalls, caption: t("Before"), twin });
  say("good", t("Repaired"), note);
  offer([[t("Go on"), stopComparing], [t("Take it back"), undo], !kinds && wallsOffer(before)]);
}

async function judge(signal) {
  const { board, job } = state;
  const note = remark.board === board && remark.note;
  display();
  showNotes([note, ...loopNotes()]);
  if (sayUnfinished()) return;
  say("busy", t("Solving…"));
  const result = await answer(signal, { delay: 120 });
  const route = state.answerHidden ? [] : pathIn(result);
  if (board.loop && job !== "maze" && route.length) route.push(route[0]);
  display({ route, ...tourCellsIn(result), ...reasonIn(result) });
  showNotes([note, ...loopNotes(), ...(result.notes ?? [])]);
  if (result.status !== "solved") {
    sayFailure(result);
    offer([asTour()]);
    return;
  }
  offer([state.answerHidden && [t("Show the answer"), () => update({ answerHidden: false })]]);
  if (job === "stroke") await countAndGrade(signal);
  else if (job === "maze") say("good", bestRoute(), "", factsOf(result));
  else sayTour(result, factsOf(result));
}

async function countAndGrade(signal) {
  say("busy", t("It has a solution"), t("Counting…"));
  const { count } = await askAbout("count", {}, signal, QUICKLY);
  const shown = state.answerHidden ? "" : t("The dots show a solution.");
  const text = count ? shown : t("The solutions could not be counted in a few seconds.");
  say("good", countInWords(count), text);
  const { grade } = await askAbout("grade", {}, signal, QUICKLY);
  const grades = { easy: t("Easy"), medium: t("Medium"), hard: t("Hard"), expert: t("Expert") };
  say("good", countInWords(count), text, [grades[grade]]);
}

function countInWords(count) {
  if (!count) return t("It has a solution");
  if (count === "1") return t("Exactly one solution");
  if (count.length <= 15) return t("{count} solutions", { count: Number(count) });
  const power = String(count.length - 1).replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[digit]);
  return t("About {count} solutions", { count: `${count[0]}.${count.slice(1, 3)} × 10${power}` });
}

/** A level with no walls or numbers gets no walls unasked, since its game may have none. */
function wallsOffer({ cells, checkpoints }) {
  function repairAnew() {
    if (isComparing()) undo();
    askForRepair("holes,walls,start,numbers");
  }
  const isClassic = !checkpoints.length && cells.every((byte) => byte <= FREE);
  return isClassic && [t("Allow walls"), repairAnew];
}

function askForRepair(kinds) {
  function complain(fault) {
    say("unsure", t("Not repaired"), fault);
    offer([!kinds && wallsOffer(state.board)]);
  }
  attempt(() => repair(kinds), complain);
}

/** Make the fewest edits, of any `kinds` given, that leave one solution. Undo takes them back. */
async function repair(kinds) {
  say("busy", t("Repairing…"));
  offer([]);
  const found = await askAbout("repair", { board: wholeJson(), edits: kinds }, nextSignal());
  if (found.status !== "solved") throw new Refusal(found.message ?? found.reason.message);
  const n = found.edits.length;
  if (!n) {
    update();
    return notify(t("It already has exactly one solution."));
  }
  const [before, board] = [state.board, withEndsKept(fromJson(found.board))];
  const summary = found.fewest
    ? t("Repaired with {n:edit/edits}, the fewest possible.", { n })
    : t("Repaired with {n:edit/edits}; fewer may do.", { n });
  const { words } = changesBetween(before, board);
  remark = { before, board, kinds, note: joined([summary, t("In all: {words}.", { words })]) };
  setBoard(board);
}

/** The server is not told of a loop's ends, and takes the end of numbers for the last of them. */
function withEndsKept(repaired) {
  const { ends, loop } = state.board;
  const { checkpoints } = repaired;
  if (loop) return { ...repaired, ends: ends.filter((end) => isFree(repaired, end)) };
  const isEnd = checkpoints.length > 1 && checkpoints.at(-1) === ends[0];
  return isEnd ? { ...repaired, checkpoints: checkpoints.slice(0, -1), ends } : repaired;
}

/** Take the size from its fields, one of which may `step`. A field with no good size is ignored. */
function resize(stepped, step) {
  const sides = ["rows", "cols"].map((name) => {
    if (!$(name).validity.valid) $(name).value = state.board[name];
    if (name === stepped) $(name).stepUp(step);
    return $(name).valueAsNumber;
  });
  const board = edits.resize(state.board, ...sides);
  const cut = marksCutOff(state.board, board);
  if (cut) remark = { board, note: [joined([cut, t("Tap here to undo that.")]), undo] };
  setBoard(board);
}

for (const field of [$("rows"), $("cols")]) {
  field.onchange = () => {
    const isBad = field.value && !field.validity.valid;
    if (isBad) notify(t("A side is 1 to {max} cells.", field), "bad");
    resize();
  };
}
for (const button of document.querySelectorAll("[data-steps]")) {
  button.onclick = () => resize(button.dataset.steps, button.value);
}
$("loop").onchange = () => setBoard({ ...state.board, loop: $("loop").checked });
$("invert").onclick = () => setBoard(edits.invert(state.board));
$("clear").onclick = () => beginAnew(openBoard(state.board.rows, state.board.cols));
$("repair").onclick = () => askForRepair();
