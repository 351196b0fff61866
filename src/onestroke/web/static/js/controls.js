// Which controls show. On a phone the board and the verdict get the room.
//
// The *mode* is the view; or "correct" while Solve shows its tools; or "sweep" while it shows a
// machine's path; or "edit-more" or "play-more" after the More button. A control lists its modes in
// `data-modes`. There, a `+` after a mode asks for a large screen, and a `-` for a small one.

import { $, choose } from "./dom.js";
import { isFine, shrinkPhoto } from "./photo.js";
import { canRedo, canUndo, redo, state, undo, update } from "./store.js";
import { showTools } from "./tools.js";
import { currentJob, showFile } from "./views/opening.js";
import { isSweeping } from "./views/sweep.js";

const large = matchMedia("(min-width: 900px) and (min-height: 600px), (min-height: 900px)");
let moreIn = null; // the mode in which More was pressed

function modeNow() {
  const { opening, view, source, board, correcting } = state;
  if (opening) return opening.view;
  if (isSweeping()) return "sweep";
  const isDoubted = source?.doubts?.length > 0 && !isFine(board);
  return view === "solve" && (correcting ?? isDoubted) ? "correct" : view;
}

export function showControls() {
  const [mode, { view }] = [modeNow(), state.opening ?? state];
  if (mode !== moreIn || large.matches) moreIn = null;
  const shown = moreIn ? [`${mode}-more`] : [mode, mode + (large.matches ? "+" : "-")];
  for (const part of document.querySelectorAll("[data-modes]")) {
    part.hidden = !part.dataset.modes.split(" ").some((name) => shown.includes(name));
  }
  for (const part of document.querySelectorAll("[data-of-board]")) {
    part.toggleAttribute("inert", Boolean(state.opening));
  }
  for (const tab of document.querySelectorAll("nav button")) {
    tab.setAttribute("aria-current", tab.id === `to-${view}` && "page");
  }
  document.body.dataset.view = view;
  $("more").ariaExpanded = Boolean(moreIn);
  $("invitation").hidden = Boolean(state.source);
  $("undo").disabled = !canUndo();
  $("redo").disabled = !canRedo();
  choose("job", currentJob());
  showTools();
  showFile(mode);
}

large.onchange = showControls;
$("more").onclick = () => {
  moreIn = moreIn ? null : modeNow();
  showControls();
};
$("correct").onclick = () => {
  shrinkPhoto();
  update({ correcting: true });
};
$("done").onclick = () => update({ correcting: false });
$("undo").onclick = undo;
$("redo").onclick = redo;
