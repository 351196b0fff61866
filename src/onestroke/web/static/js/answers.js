// The server's results as scenes and sentences, for the views that show them.

import { ask } from "./api.js";
import { cellAt, cellsAt, pathOf, toJson } from "./board.js";
import { state } from "./store.js";
import { say } from "./verdict.js";
import { t } from "./words.js";

/** The route that answers the board: a stroke, or the way through a maze. */
export const answerRoute = () => (state.job === "maze" ? "shortest" : "solve");

export function askAbout(route, fields, signal, query) {
  return ask(route, { board: toJson(state.board), ...fields }, signal, query);
}

export function pathIn({ start, moves }) {
  return start && moves !== undefined ? pathOf(state.board, cellAt(state.board, start), moves) : [];
}

/** What to light up on a board that has no solution. */
export function reasonIn({ reason }) {
  return { flagged: cellsAt(state.board, reason?.cells ?? []), shaded: reason?.kind === "colours" };
}

/** Say why a result is not a solution. */
export function sayFailure({ status, reason, message }) {
  if (status === "unknown") say("unsure", t("No answer yet"), message);
  else say("bad", state.job === "maze" ? t("No route") : t("No solution"), reason?.message);
}

export const lengthOf = ({ moves }) => t("{n:move/moves}", { n: moves.length });
