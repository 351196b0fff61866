// Start the page, and show the current view anew whenever the state changes.
//
// A view has `show(signal)`, where the signal aborts at the next change; `help`, its keys in words;
// and the handlers of `stage/pointer.js` and `stage/keys.js` that it wants.

import { newestOnly } from "./api.js";
import { $, choose, onChoice } from "./dom.js";
import { setJob } from "./intake.js";
import { showPhoto } from "./photo.js";
import { listenToKeys } from "./stage/keys.js";
import { listenToPointer } from "./stage/pointer.js";
import { canRedo, canUndo, redo, restore, state, undo, update } from "./store.js";
import { switchTheme } from "./theme.js";
import { announce, attempt, dismiss, say } from "./verdict.js";
import * as edit from "./views/edit.js";
import "./views/keep.js";
import * as play from "./views/play.js";
import * as solve from "./views/solve.js";
import * as watch from "./views/watch.js";
import { switchLanguage, t, translatePage } from "./words.js";

const VIEWS = { solve, edit, play, watch };
const view = () => VIEWS[state.view];
const nextSignal = newestOnly();

function show() {
  document.body.dataset.view = state.view;
  for (const name in VIEWS) $(`to-${name}`).ariaCurrent = name === state.view ? "page" : null;
  for (const part of document.querySelectorAll("[data-views]")) {
    part.hidden = !part.dataset.views.includes(state.view);
  }
  const correcting = view() === solve && Boolean(state.source);
  $("tools").hidden = view() !== edit && !correcting;
  $("invitation").hidden = correcting;
  choose("job", state.job);
  $("undo").disabled = !canUndo();
  $("redo").disabled = !canRedo();
  $("help").textContent = view().help;
  showPhoto(view() === solve || view() === edit);
  dismiss();
  announce("");
  attempt(
    () => view().show(nextSignal()),
    (fault) => say("bad", t("That did not work"), fault),
  );
}

function followAddress() {
  attempt(() => {
    try {
      restore();
    } finally {
      show();
    }
  });
}

function undoByKey(event) {
  if (!(event.ctrlKey || event.metaKey) || event.target.closest("dialog, [type=number]")) return;
  const key = event.key.toLowerCase();
  if (key === "z" && !event.shiftKey) (view().undo ?? undo)();
  else if (key === "z" || key === "y") redo();
  else return;
  event.preventDefault();
}

translatePage();
for (const name in VIEWS) $(`to-${name}`).onclick = () => update({ view: name });
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.onpointerdown = ({ target }) => target === dialog && dialog.close();
}
onChoice("job", setJob);
$("undo").onclick = undo;
$("redo").onclick = redo;
$("theme").onclick = switchTheme;
$("language").onclick = switchLanguage;
$("notice").onclick = dismiss;
listenToPointer(view);
listenToKeys(view);
addEventListener("keydown", undoByKey);
addEventListener("statechange", show);
addEventListener("hashchange", followAddress);
followAddress();
