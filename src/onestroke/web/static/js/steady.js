// The words take the room that they need, and the board has the rest. So that the board does not
// jump about while one works on it, it keeps its size under a finger, and the words keep the most
// room that they have had since the view or the board was opened.

import { $ } from "./dom.js";
import { state, workKey } from "./store.js";

const [words, stage] = [$("report"), $("stage")];
let opened = null;

function keepRoom() {
  words.style.minHeight = `${words.getBoundingClientRect().height}px`;
}

function giveBackRoom() {
  words.style.minHeight = "";
}

function pinBoard(height) {
  stage.style.minHeight = stage.style.maxHeight = height;
}

addEventListener("statechange", () => {
  const now = `${workKey()} ${state.view} ${state.correcting} ${Boolean(state.opening)}`;
  if (now !== opened) giveBackRoom();
  opened = now;
});
new ResizeObserver(() => requestAnimationFrame(keepRoom)).observe(words);
for (const kind of ["resize", "languagechange"]) addEventListener(kind, giveBackRoom);
stage.addEventListener("pointerdown", () => pinBoard(`${stage.getBoundingClientRect().height}px`));
for (const kind of ["pointerup", "pointercancel"]) addEventListener(kind, () => pinBoard(""));
