// A hint as a scene and as words. Its levels are: whether the stroke can still win; where to look;
// and the move. The server sends nothing of the levels above the one that was asked for.

import { beside, cellAt, cellsAt } from "./board.js";
import { nameOf } from "./stage/keys.js";
import { joined, t } from "./words.js";

export const [VERDICT, WHERE, MOVE] = [1, 2, 3];

/** The stroke that a hint goes on from. None is left of one that began on a wrong cell. */
export const keptOf = (path, { undo = 0, mistake }) =>
  mistake?.move === 0 ? [] : path.slice(0, path.length - undo);

/** Gives the `scene`, and the `words`: a tone, a title and a text. */
export function hintCard(board, path, level, found) {
  const kept = keptOf(path, found);
  if (kept.length < path.length) return lostCard(board, path, kept, found);
  if (level === VERDICT) return { words: ["good", t("It can still win"), t("Keep going.")] };
  const noted = cellsAt(board, found.cells ?? []);
  if (level === WHERE) return { scene: { noted }, words: ["plain", t("Where to look"), found.why] };
  if (!path.length) {
    const text = t("Tap it, or press Space, to start there.");
    const scene = { hinted: cellAt(board, found.start) };
    return { scene, words: ["unsure", t("Start on the ringed cell"), text] };
  }
  const scene = {
    hinted: beside(board, path.at(-1), found.next),
    noted: noted.filter((cell) => !path.includes(cell)),
    atRisk: cellsAt(board, found.at_risk ?? []).filter((cell) => !noted.includes(cell)),
    shaded: found.deduction === "parity",
    ...pencilIn(board, found),
  };
  const risk = scene.atRisk.length && t("Another move would strand a pale amber cell.");
  const title = t("Go {way}", { way: nameOf(found.next) });
  return { scene, words: ["plain", title, joined([found.why, risk])] };
}

/** The stroke as it stood just after its mistake. Later moves are dotted, but not among links. */
function lostCard(board, path, kept, { mistake, undo, fewest }) {
  const hinted = kept.at(-1);
  const doubt = fewest === false && t("That works, but fewer moves may do.");
  if (!mistake) {
    const text = joined([t("Tap the ringed cell to go back to it."), doubt]);
    const title = t("Take back {n:move/moves}", { n: undo });
    return { scene: { hinted }, words: ["unsure", title, text] };
  }
  const { move, kind, cells, message } = mistake;
  const scene = {
    path: path.slice(0, move + 1),
    route: mistake.links ? [] : path.slice(move),
    wrongMove: move ? path.slice(move - 1, move + 1) : [],
    flagged: cellsAt(board, cells),
    shaded: kind === "colours",
    crossed: kind === "crossing",
    ...pencilIn(board, mistake),
  };
  return { scene, words: ["bad", t("It can no longer win"), message] };
}

function pencilIn(board, { links = [], crossed = [] }) {
  const [forced, ruledOut] = [links, crossed].map((all) => all.map((two) => cellsAt(board, two)));
  return { forced, ruledOut };
}
