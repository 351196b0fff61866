// The one state that all views share, with its undo history and its copy in the address.

import { fromJson } from "./board.js";
import { DEFAULTS, decode, encode } from "./link.js";
import { recall, remember } from "./memory.js";

const WELCOME = fromJson({ grid: ["#S.#..#", ".......", "..#.#..", "#.....#", "##...##"] });
const UNDO_DEPTH = 200;

/**
 * `job` is "stroke" or "maze"; `path` is the player's stroke; `search`, `order`, `seed` and `step`
 * say what is being watched; `source` tells of the file that the board was read from.
 */
export const state = { ...DEFAULTS, board: WELCOME, path: [], source: null };

const past = [];
const future = [];
let retry;

/** Change the state, and have the view show itself anew. */
export function update(changes = {}) {
  note(changes);
  dispatchEvent(new Event("statechange"));
}

/** Change the state quietly, where the view has already shown the change. */
export function note(changes) {
  Object.assign(state, changes);
  save();
}

/** Replace the board, so that it can be undone. `merged` joins this change to the one before. */
export function setBoard(board, changes = {}, merged = false) {
  if (!merged) past.push(snapshot());
  past.splice(0, past.length - UNDO_DEPTH);
  future.length = 0;
  update({ board, path: [], search: null, step: 0, ...changes });
}

/** The search to watch: the one chosen, or the one that suits the job. */
export const watched = () => state.search ?? (state.job === "maze" ? "depth-first" : "attempts");

export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;
export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

function travel(from, to) {
  if (!from.length) return;
  to.push(snapshot());
  update({ ...from.pop(), step: 0 });
}

function snapshot() {
  const { board, job, path, source } = state;
  return { board, job, path, source };
}

/** Take the state from the address. A picture is too large for it, and waits in the tab. */
export function restore() {
  if (!location.hash) return;
  const kept = recall("source", "sessionStorage");
  const source = kept && kept.key === history.state?.source ? kept : null;
  Object.assign(state, decode(location.hash), { source });
}

let savedSource = null;

function save(tries = 30) {
  clearTimeout(retry);
  if (state.source && state.source !== savedSource) {
    remember("source", (savedSource = state.source), "sessionStorage");
  }
  const fragment = encode(state);
  try {
    history.replaceState({ source: state.source?.key }, "", fragment);
  } catch {}
  // Browsers refuse or ignore a long burst of changes to the address.
  if (location.hash !== fragment && tries) retry = setTimeout(save, 1000, tries - 1);
}
