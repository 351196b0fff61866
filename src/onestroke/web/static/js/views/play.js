// Play: draw the stroke by hand. The server judges it, and gives hints.

import { askAbout, reasonIn, sayFailure } from "../answers.js";
import { newestOnly, pause } from "../api.js";
import { STEPS, cellAt, cellsAt, freeCount, isFree, movesOf, placeOf } from "../board.js";
import { beside, startOf, stepFrom } from "../board.js";
import { $, choose, chosen } from "../dom.js";
import { generate } from "../generate.js";
import { recall, remember } from "../memory.js";
import { celebrate } from "../stage/confetti.js";
import { describe, nameOf } from "../stage/keys.js";
import { display, pointAt } from "../stage/stage.js";
import { note, state } from "../store.js";
import { announce, attempt, say } from "../verdict.js";
import { t } from "../words.js";

export const help = t("Arrow keys draw, Backspace takes a move back, and H gives a hint.");

const nextSignal = newestOnly();
let path = [];
let total = 0;
let round = {}; // the board being played, when its first move was made, and the hints taken

const playable = () => state.job === "stroke";
const opening = () => (startOf(state.board) === null ? [] : [startOf(state.board)]);
const openStep = (move) => {
  const next = stepFrom(state.board, path.at(-1), move);
  return path.includes(next) ? null : next;
};

export async function show(signal) {
  signal.onabort = nextSignal;
  if (round.board !== state.board) round = { board: state.board, began: null, hints: 0 };
  total = freeCount(state.board);
  path = state.path.length ? state.path : opening();
  $("moves").disabled = !playable();
  draw(path);
  if (playable()) await judge(nextSignal());
  else say("plain", t("This board is a maze"), t("Watch it being searched, or play a new puzzle."));
}

function draw(next, parts = {}) {
  const grow =
    next.length === path.length + 1 && path.length ? { from: path.length, ms: 70 } : null;
  path = next;
  display({ path, span: total, ...parts }, grow);
  $("progress").value = path.length / (total || 1);
}

function change(next) {
  nextSignal();
  round.began ??= Date.now();
  draw(next);
  sayRules();
}

/** Keep the stroke as it now stands, and have it judged. */
function settle() {
  note({ path });
  attempt(() => judge(nextSignal(), celebrate));
}

function sayRules() {
  const { checkpoints, loop } = state.board;
  const title = t("{done} of {total} cells", { done: path.length, total });
  if (!path.length) say("plain", title, t("Start on any cell."));
  else if (checkpoints.length)
    say("plain", title, t("Fill every cell, passing the numbers in order."));
  else if (loop) say("plain", title, t("Fill every cell, and finish beside the start."));
  else say("plain", title, t("Fill every cell in one stroke. Drag back to undo."));
}

const askOfStroke = (route, signal) => {
  const start = path.length ? placeOf(state.board, path[0]) : null;
  return askAbout(route, { start, moves: movesOf(state.board, path) }, signal);
};

async function judge(signal, onWin) {
  sayRules();
  if (!path.length) return;
  const full = path.length === total;
  if (!full) await pause(150, signal);
  const { status, fault, message } = await askOfStroke("check", signal);
  if (status === "solved") {
    draw(path, { closed: state.board.loop });
    say("good", t("You did it!"), t("Every cell, in one stroke."), onWin && score());
    onWin?.();
  } else if (!fault) {
    sayFailure({ status, message });
  } else if (full || fault.move < path.length - 1) {
    say("bad", t("Not quite"), fault.message);
  } else if (Object.keys(STEPS).every((move) => openStep(move) === null)) {
    say("unsure", t("Stuck"), t("Drag back, or ask for a hint."));
  }
}

function score() {
  const seconds = Math.round((Date.now() - round.began) / 1000);
  const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return [time, round.hints ? t("{n:hint/hints}", { n: round.hints }) : t("No hints")];
}

const askForHint = () => attempt(hint, (fault) => say("bad", t("That did not work"), fault));

async function hint() {
  const signal = nextSignal();
  say("busy", t("Thinking…"));
  const found = await askOfStroke("hint", signal);
  if (found.status !== "solved") {
    draw(path, reasonIn(found));
    return sayFailure(found);
  }
  round.hints++;
  const start = cellAt(state.board, found.start);
  if (start !== path[0]) {
    draw(path, { hinted: start });
    say("unsure", t("Start on the ringed cell"), describe(start));
  } else if (found.undo) {
    draw(path, { hinted: path.at(-1 - found.undo) });
    const title = t("Take back {n:move/moves}", { n: found.undo });
    say("unsure", title, t("Tap the ringed cell to go back to it."));
  } else if (found.next) {
    const noted = cellsAt(state.board, found.cells ?? []).filter((cell) => !path.includes(cell));
    draw(path, { hinted: beside(state.board, path.at(-1), found.next), noted });
    say("plain", t("Go {way}", { way: nameOf(found.next) }), found.why ?? "");
  } else await judge(signal);
}

/** Extend the stroke to a cell in line with its head, or round one corner. */
function reach(cell) {
  const [row, col] = placeOf(state.board, cell);
  while (path.at(-1) !== cell) {
    const [fromRow, fromCol] = placeOf(state.board, path.at(-1));
    const [down, right] = [row - fromRow, col - fromCol];
    const moves = [down && (down > 0 ? "D" : "U"), right && (right > 0 ? "R" : "L")];
    const steps = moves
      .filter(Boolean)
      .map(openStep)
      .filter((next) => next !== null);
    if (steps.length !== 1 || Math.abs(down * right) > 1) return;
    change([...path, steps[0]]);
  }
}

function drag({ cell }) {
  if (cell === path.at(-2)) change(path.slice(0, -1));
  else if (!path.includes(cell)) reach(cell);
}

export function press({ cell }) {
  if (!playable() || !isFree(state.board, cell)) return null;
  const before = path;
  if (path.includes(cell)) change(path.slice(0, path.indexOf(cell) + 1));
  else if (path.length) reach(cell);
  if (path.at(-1) !== cell && path.length <= 1 && !opening().length) change([cell]);
  if (path === before) return null;
  return { drag, release: settle, cancel: () => change(before) };
}

/** With no start marked, the keyboard's cursor chooses one. */
export function tap(cell) {
  if (!path.length) press({ cell })?.release();
}

export function key(name, move) {
  if (!playable()) return false;
  if (name.toLowerCase() === "h") askForHint();
  else if (!path.length) return false;
  else if (name === "Backspace") undo();
  else if (move) {
    const cell = stepFrom(state.board, path.at(-1), move);
    if (cell !== null) drag({ cell });
    pointAt(path.at(-1));
    announce(describe(path.at(-1)));
    settle();
  }
  return Boolean(move) || ["h", "H", "Backspace", " ", "Enter"].includes(name);
}

export function undo() {
  change(path.length > 1 ? path.slice(0, -1) : opening());
  settle();
}

$("back").onclick = undo;
$("restart").onclick = () => {
  change(opening());
  settle();
};
$("hint").onclick = askForHint;
$("new-puzzle").onclick = () => {
  const wish = [chosen("kind"), Number($("side").value), $("difficulty").value];
  remember("wish", wish);
  generate(...wish);
};
const [kind, side, difficulty] = recall("wish") ?? ["level", 6, "medium"];
choose("kind", kind);
$("side").value = side;
$("difficulty").value = difficulty;
