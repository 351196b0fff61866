// What a repair or a new size did to a board: in a few words, and as cells and walls to light.

import { FREE, WALL_DOWN, WALL_RIGHT, cellAt, isFree, placeOf, startOf } from "./board.js";
import { joined, t } from "./words.js";

const LIST = { en: ", ", zh: "，" };

/** Between two boards of one size. A wall is `[cell, bit]`. */
export function changesBetween(before, after) {
  const all = [...before.cells.keys()];
  const flipped = (bit) => all.filter((cell) => (before.cells[cell] ^ after.cells[cell]) & bit);
  const cells = flipped(FREE);
  const walls = [WALL_RIGHT, WALL_DOWN].flatMap((bit) => flipped(bit).map((cell) => [cell, bit]));
  const filled = cells.filter((cell) => isFree(after, cell)).length;
  const built = walls.filter(([cell, bit]) => after.cells[cell] & bit).length;
  const numberOf = (board, cell) => board.checkpoints.indexOf(cell);
  const renumbered = [...new Set([...before.checkpoints, ...after.checkpoints])].filter(
    (cell) => numberOf(before, cell) !== numberOf(after, cell),
  );
  const starts = before.start === after.start ? [] : [before.start, after.start];
  const ends = before.ends.filter((end) => !after.ends.includes(end));
  const count = (n, sentence) => n > 0 && sentence({ n });
  const words = [
    count(cells.length - filled, (n) => t("{n:hole/holes} made", n)),
    count(filled, (n) => t("{n:hole/holes} filled", n)),
    count(built, (n) => t("{n:wall/walls} added", n)),
    count(walls.length - built, (n) => t("{n:wall/walls} removed", n)),
    starts.length && (before.start === null ? t("a start marked") : t("the start moved")),
    ends.length && t("the end removed"),
    renumbered.length && t("the numbers changed"),
  ];
  const marks = [...starts, ...ends, ...renumbered].filter((cell) => cell !== null);
  return { cells: [...new Set([...cells, ...marks])], walls, words: joined(words, LIST) };
}

/** The marks that a smaller board has no place for, in words; or null. */
export function marksCutOff(before, after) {
  const isCut = (cell) => cell !== null && cellAt(after, placeOf(before, cell)) === null;
  const [ends, n] = [before.ends, before.checkpoints].map((cells) => cells.filter(isCut).length);
  const cut = [
    !n && isCut(startOf(before)) && t("the start"),
    ends && t("{n:end/ends}", { n: ends }),
    n && t("{n:number/numbers}", { n }),
  ].filter(Boolean);
  return cut.length ? t("Cut off: {marks}.", { marks: joined(cut, LIST) }) : null;
}
