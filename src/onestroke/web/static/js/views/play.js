// Play: draw the stroke, or the way through a maze, by hand.

import { answer, loopNotes, reasonIn, sayFailure, sayUnfinished } from "../answers.js";
import { newestOnly } from "../api.js";
import { cellAt, isFree, placeOf, startOf, stepFrom } from "../board.js";
import { $ } from "../dom.js";
import { mazeGame, strokeGame } from "../games.js";
import { MOVE, VERDICT, WHERE, hintCard, keptOf } from "../hints.js";
import { celebrate } from "../stage/confetti.js";
import { describe } from "../stage/keys.js";
import { display, pointAt } from "../stage/stage.js";
import { note, state, update } from "../store.js";
import { announce, attempt, offer, say, showNotes } from "../verdict.js";
import { t } from "../words.js";
import { readersDoubts } from "./opening.js";

export const help = t("Arrow keys draw, Backspace takes a move back, and H gives a hint.");

const CORNER = 0.65; // a finger this far from a cell's middle, across plus down, only cuts a corner
const MIDDLE = 0.4;
const MOST_CUT = 3; // moves that a drag takes back at once: round a U-turn

const nextSignal = newestOnly();
let game = null;
let path = [];
let undone = []; // paths that Undo took back, for Ctrl-Y
let cuts = []; // `[before, after]` of each touch that cut the stroke, for Undo
let told = null; // the `level` of the last hint for the stroke as it stands, and what it `found`
let offers = []; // but for a hint's
let lastMoved = null;

const toSolve = (changes) => () => update({ view: "solve", ...changes });
const SHOW_ANSWER = [t("Show the answer"), toSolve({ answerHidden: false })];
const opening = () => (startOf(game.board) === null ? [] : [startOf(game.board)]);
const openStep = (move) => {
  const next = stepFrom(game.board, path.at(-1), move);
  return path.includes(next) || game.isOver(path) ? null : next;
};

export async function show(signal) {
  signal.onabort = () => {
    nextSignal();
    [game, undone, cuts, told, lastMoved] = [null, [], [], null, null];
    $("moves").disabled = true;
  };
  display();
  $("progress").value = 0;
  const isTour = state.job === "tour";
  showNotes([
    ...readersDoubts(),
    ...loopNotes(),
    isTour && t("Play allows no repeats. Watch shows the tour."),
  ]);
  if (sayUnfinished()) return;
  say("busy", t("Thinking…"));
  const shortest = state.job === "maze" && (await answer(signal));
  if (shortest && shortest.status !== "solved") {
    display(reasonIn(shortest));
    return sayFailure(shortest);
  }
  game = shortest ? mazeGame(shortest) : strokeGame();
  $("moves").disabled = false;
  const fits = state.path.length && opening().every((cell) => cell === state.path[0]);
  path = fits ? state.path : opening();
  offers = [
    (path.length > 1 || state.source) && SHOW_ANSWER,
    state.source?.picture && [t("Correct"), toSolve({ answerHidden: true, correcting: true })],
  ];
  offer(offers);
  sayStanding();
  await judge();
}

function draw(parts = {}, grow = null) {
  display({ board: game.board, path, span: Math.max(game.span, path.length), ...parts }, grow);
  $("progress").value = path.length / (game.span || 1);
}

function sayStanding(grow) {
  const [tone, title, text, flagged = []] = game.standing(path);
  draw({ flagged }, grow);
  say(tone, title, text);
}

function change(next) {
  const grows = path.length && next.length === path.length + 1;
  nextSignal();
  if (told) offer(offers);
  [path, told] = [next, null];
  lastMoved ??= performance.now();
  sayStanding(grows ? { from: path.length - 1, ms: 70 } : null);
}

/** Keep the stroke as it now stands, with the time spent on it, and have it judged. */
function settle() {
  const { ms = 0, hints = 0 } = state.round ?? {};
  const now = performance.now();
  note({ path, round: { ms: ms + now - lastMoved, hints } });
  lastMoved = now;
  attempt(() => judge(celebrate));
}

function play(next) {
  if (`${next}` === `${path}`) return;
  change(next);
  settle();
}

async function judge(onWin) {
  if (!path.length || !game.isOver(path)) return;
  const { won, text, facts } = await game.verdict(path, nextSignal());
  draw({ closed: won && game.board.loop });
  if (!won) return say("bad", t("Not quite"), text);
  offer([]);
  say("good", t("You did it!"), text, [...facts, ...score()]);
  onWin?.();
}

/** The time and the hints, unless the stroke came in someone's link. */
function score() {
  if (!state.round) return [];
  const [seconds, n] = [Math.round(state.round.ms / 1000), state.round.hints];
  const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return [time, n ? t("{n:hint/hints}", { n }) : t("No hints")];
}

const askForHint = () => attempt(hint, (fault) => say("bad", t("That did not work"), fault));

/** The level after the last one told here. At a given start, "it can still win" is no news. */
function nextLevel() {
  if (state.job === "maze") return MOVE;
  const least = path.length > opening().length ? VERDICT : WHERE;
  return Math.min(Math.max(least, (told?.level ?? 0) + 1), MOVE);
}

/** Each press tells more. Help past a mistake is for the stroke before it, so that is taken back. */
async function hint() {
  const n = told?.found.undo;
  if (told) takeBack();
  const level = nextLevel();
  say("busy", t("Thinking…"));
  const found = await game.hint(path, level, nextSignal());
  if (found.status !== "solved") {
    draw(reasonIn(found));
    return sayFailure(found);
  }
  const isLost = keptOf(path, found).length < path.length;
  if (path.length && !isLost && (found.complete || game.isOver(path))) return judge();
  const isNews = level !== told?.level || n > 0;
  note({ round: { ms: state.round?.ms ?? 0, hints: (state.round?.hints ?? 0) + isNews } });
  told = { level, found };
  const { scene, words } = hintCard(game.board, path, level, found);
  draw(scene);
  say(...words, [
    state.job !== "maze" && t("Hint {level} of {total}", { level, total: MOVE }),
    n && t("Moves taken back: {n}", { n }),
  ]);
  const back =
    found.mistake?.move === 0
      ? t("Take it back")
      : t("Take back {n:move/moves}", { n: found.undo });
  offer([found.mistake && [back, takeBack], SHOW_ANSWER, !found.mistake && offers[1]]);
  if (ringedStart() !== null) announce(describe(ringedStart()));
}

/** Go back as the last hint advises. Undo brings the moves back. */
function takeBack() {
  const [before, { level, found }] = [path, told];
  play(keptOf(path, found));
  noteCut(before);
  told = { level, found: {} };
}

const ringedStart = () =>
  !path.length && told?.found.start ? cellAt(game.board, told.found.start) : null;

/** Extend the stroke to a cell in line with its head, or round one corner. */
function reach(cell) {
  const [row, col] = placeOf(game.board, cell);
  while (path.at(-1) !== cell) {
    const [fromRow, fromCol] = placeOf(game.board, path.at(-1));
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

function drag({ cell, x, y }) {
  const [off, place] = [Math.abs(x) + Math.abs(y), path.lastIndexOf(cell)];
  const back = path.length - 1 - place;
  if (off > CORNER || !game) return;
  if (place < 0) reach(cell);
  else if (back && (back < MOST_CUT || (back === MOST_CUT && off < MIDDLE))) {
    change(path.slice(0, place + 1));
  }
}

export function press({ cell }) {
  if (!game || !isFree(game.board, cell)) return null;
  const before = path;
  if (path.slice(0, -1).includes(cell)) change(path.slice(0, path.indexOf(cell) + 1));
  else if (path.length) reach(cell);
  if (path.at(-1) !== cell && path.length <= 1 && !opening().length) change([cell]);
  if (path === before && cell !== path.at(-1)) return null;
  undone = [];
  function release() {
    if (!game || path === before) return;
    noteCut(before);
    settle();
  }
  return { drag, release, cancel: () => path !== before && change(before) };
}

function noteCut(before) {
  if (before.some((cell, i) => cell !== path[i])) cuts.push([before, path]);
}

/** With no start marked, the keyboard's cursor chooses one. */
export function tap(cell) {
  if (!path.length) press({ cell })?.release();
}

export function key(name, move) {
  if (!game) return false;
  if (name.toLowerCase() === "h") askForHint();
  else if (name === " " && ringedStart() !== null) play([ringedStart()]);
  else if (!path.length) return false;
  else if (name === "Backspace") stepBack();
  else if (move) step(move);
  else return false;
  return true;
}

function step(move) {
  const cell = stepFrom(game.board, path.at(-1), move);
  undone = [];
  if (cell === path.at(-2)) play(path.slice(0, -1));
  else if (openStep(move) !== null) play([...path, cell]);
  pointAt(path.at(-1));
  announce(describe(path.at(-1)));
}

function goBack(to) {
  if (to.length < path.length) undone.push(path);
  play(to);
}

const stepBack = () => goBack(path.length > 1 ? path.slice(0, -1) : opening());

/** Bring back what the last touch cut off, or else take back a move. */
export function undo() {
  if (!game) return;
  if (`${cuts.at(-1)?.[1]}` === `${path}`) play(cuts.pop()[0]);
  else stepBack();
}

function restart() {
  const before = path;
  play(opening());
  noteCut(before);
}

export const redo = () => undone.length && play(undone.pop());

$("back").onclick = undo;
$("restart").onclick = restart;
$("hint").onclick = askForHint;
