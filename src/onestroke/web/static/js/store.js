// The one state that all views share, and its copies in the address and on the shelf.
//
// Each board that is opened becomes a *work*, with an undo history of its own. Another work or
// another view makes an entry in the browser's history, and any other change replaces the entry.

import { fromJson, isFree, movesOf, pathOf } from "./board.js";
import { DEFAULTS, decode, encode, sameBoard } from "./link.js";
import { isEdited, newKey, shelve, shelved } from "./shelf.js";

export const EXAMPLES = {
  stroke: fromJson({ grid: ["#S.#..#", ".......", "..#.#..", "#.....#", "##...##"] }),
  maze: fromJson({
    grid: [
      "S..#.....",
      "##.#.###.",
      "...#...#.",
      ".#####.#.",
      ".....#.#.",
      ".###...#.",
      "...#.#.#E",
    ],
  }),
  tour: fromJson({ grid: ["S..#...", "...#...", "#.###.#", "#.....#", "###.###"] }),
};
const UNDO_DEPTH = 200;
const UNDO_CELLS = 20e6; // in all the boards of one history
const UNPLAYED = { path: [], round: null, step: 0 };
const UNWATCHED = { search: null, rival: null, seed: null };
const UNREAD = { source: null, opening: null, correcting: null, answerHidden: false };
const FRESH = { ...UNPLAYED, ...UNWATCHED, ...UNREAD };

/**
 * `job` is "stroke", "maze" or "tour". `path` is the player's stroke, and `round` its time and
 * hints. `search`, `rival`, `order`, `seed` and `step` say what is being watched. `source` tells of
 * the file that the board was read from, and `opening` of one that is being read or was refused.
 * `correcting` says whether Solve shows its tools, or is null to leave that to the doubts.
 * `answerHidden` is set while a player corrects or edits a board, and has not asked for its answer.
 */
export const state = { ...DEFAULTS, ...FRESH, board: EXAMPLES.stroke };

let work = newWork();
let retry;

function newWork() {
  return { key: newKey(), revision: 0, now: null, past: [], future: [] };
}

function snapshot() {
  const { board, job, path, round, source, answerHidden } = state;
  return { board, job, path, round, source, answerHidden };
}

export const workKey = () => work.key;

export const isExample = () =>
  Object.values(EXAMPLES).some(
    (example) => state.board.rows === example.rows && sameBoard(state.board, example),
  );

/** Change the state, and have the view show itself anew. */
export function update(changes = {}, isNewEntry = (changes.view ?? state.view) !== state.view) {
  Object.assign(state, changes);
  save(isNewEntry);
  dispatchEvent(new Event("statechange"));
}

/** Change the state quietly, where the view has already shown the change. */
export function note(changes = {}) {
  Object.assign(state, changes);
  save();
}

/** Turn to a new board, or to a work from the shelf. Back returns to the one before. */
export function openWork(changes, next = newWork()) {
  work = next;
  update({ ...FRESH, ...work.now, ...changes }, !state.opening?.hasEntry);
}

/** Begin another design. The last one stays on the shelf, and Undo also brings it back. */
export function beginAnew(board) {
  openWork({ board, job: state.job }, { ...newWork(), past: [snapshot()] });
}

/** Replace the board, so that it can be undone. `merged` joins this change to the one before. */
export function setBoard(board, changes = {}, merged = false) {
  if (board === state.board) return;
  const depth = Math.min(UNDO_DEPTH, Math.ceil(UNDO_CELLS / board.cells.length));
  if (!merged) work.past = [...work.past, snapshot()].slice(-depth);
  work.future = [];
  update({ board, ...UNPLAYED, ...(state.answerHidden && strokeOn(board)), ...changes });
}

/** As much of the player's stroke as a corrected board allows. */
function strokeOn(board) {
  const { path } = state;
  return isFree(board, path[0]) && { path: pathOf(board, path[0], movesOf(state.board, path)) };
}

/** Changes to the board that are undone as one, and that `cancel` takes back without a trace. */
export function draft() {
  const [before, { past, future }] = [{ ...state }, work];
  return {
    set: (board) => setBoard(board, {}, state.board !== before.board),
    cancel() {
      Object.assign(work, { past, future });
      if (state.board !== before.board) update(before);
    },
  };
}

export const canUndo = () => !state.opening && work.past.length > 0;
export const canRedo = () => !state.opening && work.future.length > 0;
export const undo = () => canUndo() && travel(work.past, work.future);
export const redo = () => canRedo() && travel(work.future, work.past);

function travel(from, to) {
  to.push(snapshot());
  const then = from.pop();
  const job = then.source === state.source ? state.job : then.job; // a reading brings its job
  update({
    ...then,
    ...(job !== state.job && UNWATCHED),
    job,
    step: 0,
    answerHidden: state.answerHidden,
  });
}

/** Take the state from the browser's history. The shelf has the entry's work, unless it lags. */
export function restore() {
  clearTimeout(retry);
  const link =
    location.hash.length > 1 ? decode(location.hash) : { ...DEFAULTS, board: EXAMPLES.stroke };
  work = shelved(history.state?.key) ?? newWork();
  const lags = work.now && work.revision < history.state.revision;
  if (lags && !sameBoard(work.now.board, link.board)) work.past.push(work.now);
  Object.assign(state, FRESH, link, work.now, lags && link);
  update();
}

function save(isNewEntry = false) {
  const now = snapshot();
  const isPlayed = work.isPlayed || state.view === "play";
  const isChanged = Object.keys(now).some((name) => now[name] !== work.now?.[name]);
  if (isChanged || isPlayed !== work.isPlayed) {
    Object.assign(work, { now, isPlayed, revision: work.revision + 1 });
    if (isEdited(work) || now.path.length || !isExample()) shelve(work);
  }
  const isBare = !location.hash && !isNewEntry && work.revision === 1;
  writeEntry(isNewEntry, isBare ? "" : (encode(state) ?? "#"));
}

function writeEntry(isNew, fragment, tries = 30) {
  clearTimeout(retry);
  const entry = { key: work.key, revision: work.revision };
  try {
    history[isNew ? "pushState" : "replaceState"](entry, "", fragment);
  } catch {}
  // Browsers refuse or ignore a long burst of changes to the address.
  const isWritten = location.hash.slice(1) === fragment.slice(1);
  if (!isWritten && tries) retry = setTimeout(writeEntry, 1000, isNew, fragment, tries - 1);
}

addEventListener("keychange", () => save());
