// Solve: the answer draws itself, and a tap corrects a cell.

import { answerRoute, askAbout, lengthOf, pathIn, reasonIn, sayFailure } from "../answers.js";
import { pause } from "../api.js";
import { $, element } from "../dom.js";
import { drawOnPhoto } from "../photo.js";
import { describe, nameOf } from "../stage/keys.js";
import { display } from "../stage/stage.js";
import { state } from "../store.js";
import { announce, say } from "../verdict.js";
import { t } from "../words.js";

export const help = t("Arrow keys choose a cell, and Space corrects it.");

export { paintWalls as press, side, tap } from "../tools.js";

const MOST_SPOKEN_MOVES = 400;

export async function show(signal) {
  const { board, job, source } = state;
  display();
  say("busy", t("Solving…"));
  showNotes(source?.notes ?? []);
  await pause(30, signal);
  const result = await askAbout(answerRoute(), {}, signal);
  const guessed = source?.picture || source?.notes.length;
  const doubt = guessed && result.status === "unsolvable" && t("It may have been misread.");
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
  if (path.length <= MOST_SPOKEN_MOVES) {
    announce(
      `${describe(path[0])}. ${t("Go {way}", { way: [...result.moves].map(nameOf).join(", ") })}`,
    );
  }
}

function showNotes(notes) {
  $("notes").replaceChildren(...notes.map((note) => element("li", note)));
}
