// Solve: the answer draws itself, and a tap corrects a cell.

import { answerRoute, askAbout, lengthOf, pathIn, reasonIn, sayFailure } from "../answers.js";
import { pause } from "../api.js";
import { $, element } from "../dom.js";
import { toggleHole } from "../edits.js";
import { drawOnPhoto } from "../photo.js";
import { display } from "../stage/stage.js";
import { setBoard, state } from "../store.js";
import { say } from "../verdict.js";
import { t } from "../words.js";

export const help = t("Arrow keys choose a cell, and Space corrects it.");

export const tap = (cell) => setBoard(toggleHole(state.board, cell));

export async function show(signal) {
  const { board, job, source } = state;
  display();
  say("busy", t("Solving…"));
  showNotes(source?.notes ?? []);
  await pause(30, signal);
  const result = await askAbout(answerRoute(), {}, signal);
  const doubt = source && result.status === "unsolvable" && t("It may have been misread.");
  showNotes([doubt, ...(source?.notes ?? []), ...(result.notes ?? [])].filter(Boolean));
  if (result.status !== "solved") {
    display(reasonIn(result));
    return sayFailure(result);
  }
  const path = pathIn(result);
  const grow = { from: 1, ms: Math.min(2400, 300 + 45 * path.length) };
  display({ path, closed: board.loop && job === "stroke" }, grow);
  drawOnPhoto(path);
  const facts = [lengthOf(result), `${board.rows}×${board.cols}`, source?.name];
  say("good", t("Solved"), t("Tap a cell to correct it."), facts);
}

function showNotes(notes) {
  $("notes").replaceChildren(...notes.map((note) => element("li", note)));
}
