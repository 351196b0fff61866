// Solve: the answer draws itself, and a tap corrects a cell.

import {
  LONGEST_SECONDS,
  answer,
  bestRoute,
  factsOf,
  loopNotes,
  pathIn,
  reasonIn,
} from "../answers.js";
import { sayFailure, sayTour, sayUnfinished, tourCellsIn } from "../answers.js";
import { drawOnPhoto, isFine } from "../photo.js";
import { describe, nameOf } from "../stage/keys.js";
import { display } from "../stage/stage.js";
import { isExample, state, update } from "../store.js";
import { announce, attempt, offer, say, showNotes } from "../verdict.js";
import { joined, t } from "../words.js";
import { asFloorPlan, asTour, otherJobs, readersNotes } from "./opening.js";
import { asSweep } from "./sweep.js";

export const help = t("Arrow keys choose a cell, and Space corrects it.");

export { redo, undo } from "../store.js";
export { press, side, tap } from "../tools.js";

const MOST_SPOKEN_MOVES = 400;

export async function show(signal, timeout) {
  const { job, source } = state;
  const notes = [...readersNotes(), ...loopNotes()];
  display(state.answerHidden ? { path: state.path } : {});
  showNotes(notes);
  if (sayUnfinished()) return;
  say("busy", t("Solving…"));
  offer([asSweep()]);
  const result = await answer(signal, { delay: 30, timeout });
  const solved = result.status === "solved";
  const misread = result.status === "unsolvable" && source?.picture;
  if (misread && state.correcting === null && !isFine(state.board)) {
    return update({ correcting: true });
  }
  const doubts = readersNotes().length ? [] : (result.doubts ?? []).map(({ message }) => message);
  notes.push(...doubts, ...(result.notes ?? []), misread && t("It may have been misread."));
  showNotes(notes);
  if (solved && state.answerHidden) return showWithoutAnswer();
  if (solved) showAnswer(result, notes.some(Boolean));
  else {
    display(reasonIn(result));
    sayFailure(result);
  }
  const tryLonger = () => attempt(() => show(signal, LONGEST_SECONDS));
  offer([
    ...(job !== "tour" && source && (!solved || mayBeOther()) ? otherJobs() : []),
    !solved && asTour(),
    result.status === "unknown" && !timeout && [t("Try for a minute"), tryLonger],
    job === "tour" && asFloorPlan(),
    asSweep(),
  ]);
}

/** Nobody chose the job, and the board would suit the other one too. */
function mayBeOther() {
  const { board, job, source } = state;
  if (job === "maze" && board.checkpoints.length) return true;
  const isChosen = source.job || source.prefer === job;
  return !isChosen && !source.picture && !board.costs && (job === "maze" || board.ends.length > 0);
}

function showWithoutAnswer() {
  say("good", t("It has a solution"), t("Tap a cell to correct it."));
  offer([
    [t("Play on"), () => update({ view: "play" })],
    [t("Show the answer"), () => update({ answerHidden: false })],
  ]);
}

function showAnswer(result, hasNotes) {
  const { board, job, source } = state;
  const path = pathIn(result);
  const grow = { from: 1, ms: Math.min(2400, 300 + 45 * path.length) };
  const { repeats, unreached } = tourCellsIn(result);
  display({ path, repeats, unreached, closed: board.loop && job !== "maze" }, grow);
  drawOnPhoto({ path, repeats, unreached });
  const facts = [...factsOf(result), `${board.rows}×${board.cols}`, source?.name];
  const isOtherPuzzle = job === "maze" && (board.checkpoints.length || board.loop);
  if (job === "tour") sayTour(result, facts);
  else if (isOtherPuzzle) say("unsure", bestRoute(), "", facts);
  else say("good", t("Solved"), remarkOn(hasNotes), facts);
  if (path.length <= MOST_SPOKEN_MOVES) {
    const way = joined([...result.moves].map(nameOf), ", ");
    announce(joined([describe(path[0]), t("Go {way}", { way })], ". "));
  }
}

function remarkOn(hasNotes) {
  const { board, job } = state;
  if (isExample()) {
    return t("Open a screenshot of a puzzle or a maze, and see its answer. This is an example.");
  }
  if (job === "maze" && board.costs) return t("This is the cheapest route.");
  return hasNotes || isFine(board) ? "" : t("Tap a cell to correct it.");
}
