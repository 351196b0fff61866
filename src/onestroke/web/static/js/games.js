// What can be played: a stroke through every cell, or the way through a maze.
//
// A game has its `board`, and `span`, the cells of a whole answer. Of a path it gives the
// `standing`, as a tone, a title, a text and cells to flag; whether it `isOver`; the `verdict`
// when it is; and a `hint` of a level, in the shape of the server's. A maze's has only the last level.

import { askAbout, boardJson, pathIn, withEndsOf } from "./answers.js";
import { STEPS, endsOf, freeCount, movesOf, numbersOf, placeOf, stepFrom } from "./board.js";
import { priceOf } from "./edits.js";
import { state } from "./store.js";
import { t } from "./words.js";

const isStuck = (board, path) =>
  Object.keys(STEPS)
    .map((move) => stepFrom(board, path.at(-1), move))
    .every((next) => next === null || path.includes(next));

function rulesOf({ checkpoints, loop }) {
  if (checkpoints.length) return t("Fill every cell, passing the numbers in order.");
  if (loop) return t("Fill every cell, and finish beside the start.");
  return t("Fill every cell in one stroke. Drag back to undo.");
}

export function strokeGame() {
  const { board } = state;
  const [span, numbers] = [freeCount(board), numbersOf(board)];
  const ends = numbers.length ? numbers.slice(-1) : endsOf(board);
  const askOf = (route, path, signal, fields) => {
    const start = path.length ? placeOf(board, path[0]) : null;
    return askAbout(route, { start, moves: movesOf(board, path), ...fields }, signal);
  };

  /** The first number that was passed too soon, and the one that was due. */
  function outOfTurn(path) {
    const passed = path.filter((cell) => numbers.includes(cell));
    const turn = passed.findIndex((cell, i) => cell !== numbers[i]);
    const cell = passed[turn];
    return turn < 0 ? null : { cell, number: numbers.indexOf(cell) + 1, due: turn + 1 };
  }

  function standing(path) {
    const title = t("{done} of {total} cells", { done: path.length, total: span });
    const early = outOfTurn(path);
    if (early)
      return ["bad", t("Not quite"), t("Pass {due} before {number}.", early), [early.cell]];
    if (!path.length) return ["plain", title, t("Start on any cell.")];
    if (path.length === span) return ["plain", title];
    if (ends.length && ends.every((end) => path.includes(end, 1))) {
      return ["bad", t("Not quite"), t("The end must be the last cell."), ends];
    }
    if (isStuck(board, path)) return ["unsure", t("Stuck"), t("Drag back, or ask for a hint.")];
    return ["plain", title, rulesOf(board)];
  }

  async function verdict(path, signal) {
    const { status, fault, message } = await askOf("check", path, signal);
    if (status === "solved") return { won: true, text: t("Every cell, in one stroke."), facts: [] };
    return { text: fault?.message ?? message };
  }

  const hint = (path, level, signal) => askOf("hint", path, signal, { level });

  return { board, span, standing, isOver: (path) => path.length === span, verdict, hint };
}

export function mazeGame(shortest) {
  const best = pathIn(shortest);
  const board = withEndsOf(best);
  const price = (path) => priceOf(board, path);
  const measure = (path) =>
    board.costs ? t("Cost {n}", { n: price(path) }) : t("{n:move/moves}", { n: path.length - 1 });
  const isOver = (path) => board.ends.includes(path.at(-1));

  function standing(path) {
    if (!isOver(path) && isStuck(board, path)) {
      return ["unsure", t("Dead end"), t("Drag back, or ask for a hint.")];
    }
    return ["plain", measure(path), t("Find the way to the flag. Drag back to undo.")];
  }

  function verdict(path) {
    const isBest = price(path) <= price(best) * (1 + 1e-9); // sums of fractions differ by order
    const text = isBest
      ? t("No route is better.")
      : t("The best route: {best}.", { best: measure(best) });
    return { won: true, text, facts: [measure(path)] };
  }

  async function hint(path, _level, signal) {
    const fromHere = { board: boardJson({ ...board, start: path.at(-1) }) };
    const onward = await askAbout("shortest", fromHere, signal);
    const fork = pathIn(onward)
      .reverse()
      .find((cell) => path.includes(cell));
    const undo = path.length - 1 - path.indexOf(fork);
    return { ...onward, start: placeOf(board, path[0]), undo, next: onward.moves?.[0] };
  }

  return { board, span: best.length, standing, isOver, verdict, hint };
}
