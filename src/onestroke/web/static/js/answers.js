// The server's results as scenes and sentences, for the views that show them.

import { ask, pause } from "./api.js";
import { cellAt, cellsAt, freeCount, numbersOf, pathOf, toJson } from "./board.js";
import { state } from "./store.js";
import { say } from "./verdict.js";
import { joined, t } from "./words.js";

const ROUTES = { stroke: "solve", maze: "shortest", tour: "tour" };
const FIELDS = { maze: { nearest: true }, tour: { shown: true } };
export const LONGEST_SECONDS = 60;
let latest = {};

/** The route that answers the board. */
export const answerRoute = () => ROUTES[state.job];

/** The board for the server. A maze keeps its ends, even if it is ticked as a loop. */
export function boardJson(board = state.board) {
  return toJson(state.job === "maze" && board.ends.length ? { ...board, loop: false } : board);
}

/** With its designer's own keys, which only a file or a repair has a use for. */
export const wholeJson = () => ({ ...boardJson(), ...state.board.own });

export function askAbout(route, fields, signal, query) {
  return ask(route, { board: boardJson(), ...fields }, signal, query);
}

/** The answer to the board's job. It is asked for once, after a `delay`, unless given more time. */
export async function answer(signal, { delay = 0, timeout } = {}) {
  const { board, job } = state;
  if (timeout || latest.board !== board || latest.job !== job) {
    await pause(delay, signal);
    const result = await askAbout(ROUTES[job], FIELDS[job], signal, timeout && { timeout });
    latest = { board, job, result };
  }
  return latest.result;
}

export function pathIn({ start, moves }) {
  return start && moves !== undefined ? pathOf(state.board, cellAt(state.board, start), moves) : [];
}

/** The board with a route's ends marked, as the server chooses them where it has no marks. */
export function withEndsOf(route) {
  const ends = state.board.ends.length ? state.board.ends : route.slice(-1);
  return { ...state.board, start: route[0], ends, checkpoints: [], loop: false };
}

/** The cells that a tour passes again, and those that it leaves out. */
export function tourCellsIn({ highlights }) {
  return { repeats: highlights?.repeat ?? [], unreached: highlights?.unreached ?? [] };
}

/** What to light up on a board that has no solution. A maze gets the way to its nearest cell. */
export function reasonIn({ reason, nearest, to_nearest: onward }) {
  const flagged = cellsAt(state.board, reason?.cells ?? []);
  const back = [...(onward?.moves ?? "")].reverse().map((move) => "DLUR"["URDL".indexOf(move)]);
  const way = onward && { route: pathIn({ start: nearest, moves: back }) };
  const kind = reason?.kind;
  return { flagged, shaded: kind === "colours", crossed: kind === "crossing", ...way };
}

/** Say why a result is not a solution. */
export function sayFailure({ status, reason, message }) {
  if (status === "unknown") say("unsure", t("No answer yet"), message);
  else say("bad", state.job === "maze" ? t("No route") : t("No solution"), reason?.message);
}

/** If the board has no cell, or a 1 and no other number, say so and return true. */
export function sayUnfinished() {
  const { board, job } = state;
  const free = freeCount(board);
  const isLone = job === "stroke" && numbersOf(board).length === 1 && free > 1;
  if (!free) say("plain", t("Add a free cell"), t("In Edit, tap a hole to fill it."));
  else if (isLone) {
    say("plain", t("Add another number"), t("The stroke runs from 1 to the last number."));
  }
  return isLone || !free;
}

/** What a loop does to the board's other marks. */
export function loopNotes() {
  const { loop, ends, checkpoints } = state.board;
  if (!loop || state.job === "maze") return [];
  return [
    checkpoints.length && t("The loop must stop on the last number, beside 1."),
    ends.length && t("A loop has no end, so the flag is ignored."),
  ];
}

export function factsOf({ moves, cost, unreached }) {
  return [
    t("{n:move/moves}", { n: moves.length }),
    unreached && t("{n:cell/cells} out of reach", { n: unreached }),
    state.board.costs && cost !== undefined && t("Cost {n}", { n: cost }),
  ];
}

export const bestRoute = () => (state.board.costs ? t("Cheapest route") : t("Shortest route"));

/** A tour that leaves cells out is no plain success. */
export function sayTour({ caption, repeats, unreached }, facts) {
  const key = [repeats && t("Amber: passed again."), unreached && t("Red: out of reach.")];
  const [tone, title] = unreached ? ["unsure", t("Part of a tour")] : ["good", t("Tour")];
  say(tone, title, joined([caption, ...key]), facts);
}
