// The tour, move by move.

import { answer, pathIn, sayTour, tourCellsIn } from "../answers.js";
import { display } from "../stage/stage.js";
import { Refusal, say } from "../verdict.js";
import { t } from "../words.js";

export async function tourFilm(signal) {
  const found = await answer(signal);
  if (found.status !== "solved") throw new Refusal(found.reason?.message ?? found.message);
  const walk = pathIn(found);
  const last = walk.length - 1;
  const cells = new Set(walk).size;
  const { repeats, unreached } = tourCellsIn(found);

  function show(step) {
    const path = walk.slice(0, step + 1);
    const done = new Set(path).size;
    const n = Math.min(path.length - done, found.repeats); // coming home is no repeat
    display({ path, span: walk.length, repeats: repeats.slice(0, n), unreached });
    const facts = [
      t("{done} of {total} cells", { done, total: cells }),
      t("{n:repeat/repeats}", { n }),
    ];
    if (step < last) say("plain", t("Step {step} of {total}", { step, total: last }), "", facts);
    else sayTour(found, facts);
  }

  return { last, show };
}
