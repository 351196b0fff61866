// What the slides of render/slides.py have beside a small maze: a sentence on the step, and the
// stack or the queue.

import { movesOf, placeOf } from "../board.js";
import { $, element, write } from "../dom.js";
import { unlettered } from "../letters.js";
import { nameOf } from "../stage/keys.js";
import { joined, t } from "../words.js";

const MOST_RULED = 32; // cells a side, as in render/looks.py
const MOST_LISTED = 40;
const LISTS = {
  "depth-first": t("Stack, top marked"),
  bfs: t("Queue, front first"),
  dijkstra: t("Queue, by cost so far"),
  astar: t("Queue, by cost so far + estimate"),
};

export const suitsLesson = ({ rows, cols }) => Math.max(rows, cols) <= MOST_RULED;

const cellName = (board, cell) => `(${placeOf(board, cell).join(", ")})`;
const rounded = (cost) => Number(cost.toFixed(2));

/** What is to be taken next comes first, and what would be taken last may only be counted. */
export function showWaiting(method, { board, path, visited, queue }) {
  const stacked = (cell) => `${visited.indexOf(cell) + 1}: ${cellName(board, cell)}`;
  function queued({ cell, cost, estimate }) {
    const sum = `${rounded(cost)} + ${rounded(estimate)} = ${rounded(cost + estimate)}`;
    return joined(
      [cellName(board, cell), { dijkstra: `${rounded(cost)}`, astar: sum }[method]],
      ": ",
    );
  }
  const [all, entryOf] =
    method === "depth-first" ? [[...path].reverse(), stacked] : [queue, queued];
  const entries = all.slice(0, MOST_LISTED).map(entryOf);
  if (all.length > MOST_LISTED) entries.push(t("{n:,} more", { n: all.length - MOST_LISTED }));
  write($("waiting-name"), t("{name}: {n:cell/cells}", { name: LISTS[method], n: all.length }));
  $("waiting-cells").replaceChildren(...entries.map((entry) => element("li", entry)));
  Object.assign($("waiting"), { hidden: false }).dataset.search = method;
}

/** The step that has just been made: its `sign`, and the cell that it is `about`. */
export const stepInWords = (scene) => unlettered(sentenceOf(scene));

function sentenceOf({ board, path, sign, about, added, cheaper }) {
  const named = (cells) => cells.map((each) => cellName(board, each)).join(" ");
  const cell = named([about]);
  if (sign === "!") return t("Start at {cell}, and push it.", { cell });
  if (sign === "+") return t("Put the start, {cell}, in the queue.", { cell });
  if (sign === ">") {
    const way = nameOf(movesOf(board, path.slice(-2)));
    return t("Go {way} to {cell}, and push it.", { way, cell });
  }
  if (sign === "<") {
    const back = named(path.slice(-1));
    return back
      ? t("{cell} has no new neighbour. Pop it, and backtrack to {back}.", { cell, back })
      : t("{cell} has no new neighbour. Pop it: the stack is empty.", { cell });
  }
  if (board.ends.includes(about)) return t("Take {cell}: it is the end.", { cell });
  return joined([
    added.length
      ? t("Take {cell}, and add {cells}.", { cell, cells: named(added) })
      : t("Take {cell}. It has no new neighbour.", { cell }),
    cheaper.length && t("It gives a cheaper way to {cells}.", { cells: named(cheaper) }),
  ]);
}
