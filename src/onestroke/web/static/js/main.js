// Start the page, and show the current view anew whenever the state changes.
//
// A view has `show(signal)`, where the signal aborts at the next change; `help`, its keys in words;
// and the handlers of `stage/pointer.js` and `stage/keys.js` that it wants.

import "./older.js";
import { newestOnly } from "./api.js";
import { showControls } from "./controls.js";
import { $, onChoice, write } from "./dom.js";
import { takeShared } from "./intake.js";
import { showPhoto } from "./photo.js";
import { loadShelf } from "./shelf.js";
import { listenToKeys } from "./stage/keys.js";
import { listenToPointer } from "./stage/pointer.js";
import "./steady.js";
import { canUndo, restore, state, update } from "./store.js";
import { switchTheme } from "./theme.js";
import { announce, attempt, dismiss, offer, say, showNotes } from "./verdict.js";
import * as edit from "./views/edit.js";
import { openKeep } from "./views/keep.js";
import * as opening from "./views/opening.js";
import * as play from "./views/play.js";
import "./views/recent.js";
import * as solve from "./views/solve.js";
import * as sweep from "./views/sweep.js";
import * as watch from "./views/watch.js";
import { loadChinese, switchLanguage, t, translatePage } from "./words.js";

const VIEWS = { solve, edit, play, watch };
const view = () => (state.opening ? opening : sweep.isSweeping() ? sweep : VIEWS[state.view]);
const nextSignal = newestOnly();

function show() {
  const signal = nextSignal();
  showControls();
  showPhoto(view() === solve || view() === edit);
  write($("help"), (state.opening ? VIEWS[state.opening.view] : view()).help);
  dismiss();
  announce("");
  showNotes([]);
  offer([]);
  attempt(
    () => view().show(signal),
    (fault) => {
      if (state.job === "maze" && !state.board.ends.length) {
        say("plain", t("Mark the start and the end"), fault);
      } else say("bad", t("That did not work"), fault);
      if (view() === solve) offer([...opening.otherJobs(), [t("Edit"), () => turnTo("edit")]]);
    },
  );
}

/** A file that is being read goes on, and opens in the new view. */
function turnTo(name) {
  watch.rest();
  if (state.opening && !state.opening.fault) update({ opening: { ...state.opening, view: name } });
  else update({ view: name, opening: null, answerHidden: name === "edit" && isPlayer() });
}

/** A designer who tries out a board has edited it. */
const isPlayer = () => !canUndo() && (state.view === "play" || state.answerHidden);

function followAddress() {
  const isShared = location.hash === "#shared";
  if (isShared) history.replaceState(null, "", "./");
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  attempt(() => {
    restore();
    return isShared && takeShared();
  }, opening.refuse);
}

for (const name in VIEWS) $(`to-${name}`).onclick = () => turnTo(name);
$("to-keep").onclick = () => {
  watch.rest();
  openKeep();
};
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.onclick = ({ target }) => target.closest("[data-closes]") && dialog.close();
  dialog.onpointerdown = ({ target }) => target === dialog && dialog.close();
  dialog.addEventListener("close", () => $("report").append($("notice")));
}
onChoice("job", (job) => opening.setJob(job, true));
$("theme").onclick = switchTheme;
$("language").onclick = switchLanguage;
$("notice").onclick = dismiss;
listenToPointer(view);
listenToKeys(view);
navigator.serviceWorker?.register("worker.js").catch(() => {}); // only the share target needs it

Promise.all([loadShelf(), loadChinese()]).then(() => {
  translatePage();
  addEventListener("statechange", show);
  addEventListener("popstate", followAddress);
  followAddress();
});
