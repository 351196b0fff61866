// Recent: a sheet of the boards on the shelf.

import { freeCount, numbersOf } from "../board.js";
import { $, element, write } from "../dom.js";
import { forgetAll, isEdited, loadShelf, newestFirst } from "../shelf.js";
import { miniature } from "../stage/stage.js";
import { openWork, state } from "../store.js";
import { joined, lang, t } from "../words.js";

const KINDS = { stroke: t("One stroke"), maze: t("Maze"), tour: t("Tour") };

/** A level that was being played opens in Play, since every other view shows its answer. */
function viewFor(work) {
  const { job, path } = work.now;
  if (job === "tour") return state.view === "play" ? "solve" : state.view;
  const isLevel = isEdited(work) ? path.length > 1 && state.view !== "edit" : work.isPlayed;
  return isLevel || (path.length > 1 && !isEdited(work)) ? "play" : state.view;
}

function card(work) {
  const { board, job, path, source } = work.now;
  const kind = job === "stroke" && numbersOf(board).length ? t("Zip") : KINDS[job];
  const name = source?.total > 1 ? board.id : (source?.name ?? board.id);
  const when = new Date(work.touched).toLocaleString(lang, {
    dateStyle: "short",
    timeStyle: "short",
  });
  const played = { done: path.length, total: freeCount(board) };
  const progress = job === "stroke" && path.length > 1 && t("{done} of {total} cells", played);
  const button = element("button", "", { onclick: () => openWork({ view: viewFor(work) }, work) });
  button.append(
    miniature({ board, path, maze: job === "maze" }),
    element("b", joined([kind, `${board.rows}×${board.cols}`, name], " · ")),
    element("small", joined([when, progress, isEdited(work) && t("Edited")], " · ")),
  );
  return button;
}

async function showShelf() {
  await loadShelf();
  $("works").replaceChildren(...newestFirst().map(card));
  askToForget(false);
}

function askToForget(isAsking) {
  const n = $("works").children.length;
  write($("forget-question"), t("Forget {n:board/boards} for good?", { n }));
  $("forgetting").hidden = !isAsking;
  $("forget").disabled = isAsking || !n;
}

$("to-recent").onclick = async () => {
  await showShelf();
  $("recent").showModal();
};
$("works").onclick = () => $("recent").close();
$("forget").onclick = () => askToForget(true);
$("forget-no").onclick = () => askToForget(false);
$("forget-yes").onclick = () => forgetAll().then(showShelf);
