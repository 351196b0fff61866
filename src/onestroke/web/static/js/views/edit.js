// Edit: paint a board, and see at once whether it has a solution, how many, and how hard it is.

import { answerRoute, askAbout, lengthOf, pathIn, reasonIn, sayFailure } from "../answers.js";
import { pause } from "../api.js";
import { openBoard } from "../board.js";
import { $ } from "../dom.js";
import * as edits from "../edits.js";
import { display } from "../stage/stage.js";
import { setBoard, state } from "../store.js";
import { paintHoles, paintWalls } from "../tools.js";
import { say } from "../verdict.js";
import { lang, t } from "../words.js";

export const help = t(
  "Arrow keys choose a cell, Space uses the tool, and Shift with an arrow sets a wall.",
);

const QUICKLY = { timeout: 5 };

export { side, tap } from "../tools.js";
export const press = (spot) => paintHoles(spot) ?? paintWalls(spot);

export async function show(signal) {
  const { board, job } = state;
  $("rows").value = board.rows;
  $("cols").value = board.cols;
  $("loop").checked = board.loop;
  display();
  say("busy", t("Solving…"));
  await pause(120, signal);
  const result = await askAbout(answerRoute(), {}, signal);
  const route = pathIn(result);
  if (board.loop && job === "stroke" && route.length) route.push(route[0]);
  display({ route, ...reasonIn(result) });
  if (result.status !== "solved") return sayFailure(result);
  if (job === "maze") say("good", t("Shortest route"), result.notes.join(" "), [lengthOf(result)]);
  else await countAndGrade(signal);
}

async function countAndGrade(signal) {
  say("busy", t("It has a solution"), t("Counting…"));
  const { count } = await askAbout("count", {}, signal, QUICKLY);
  const text = count
    ? t("The dots show a solution.")
    : t("The solutions could not be counted in a few seconds.");
  say("good", countInWords(count), text);
  const { grade } = await askAbout("grade", {}, signal, QUICKLY);
  const grades = { easy: t("Easy"), medium: t("Medium"), hard: t("Hard"), expert: t("Expert") };
  say("good", countInWords(count), text, [grades[grade]]);
}

function countInWords(count) {
  if (!count) return t("It has a solution");
  if (count === "1") return t("Exactly one solution");
  if (count.length <= 15)
    return t("{count} solutions", { count: BigInt(count).toLocaleString(lang) });
  const power = String(count.length - 1).replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[digit]);
  return t("About {count} solutions", { count: `${count[0]}.${count.slice(1, 3)} × 10${power}` });
}

function resize() {
  if (!$("rows").reportValidity() || !$("cols").reportValidity()) return;
  setBoard(edits.resize(state.board, $("rows").valueAsNumber, $("cols").valueAsNumber));
}

$("rows").onchange = $("cols").onchange = resize;
for (const button of document.querySelectorAll("[data-steps]")) {
  button.onclick = () => {
    $(button.dataset.steps).stepUp(button.value);
    resize();
  };
}
$("loop").onchange = () => setBoard(edits.setLoop(state.board, $("loop").checked));
$("invert").onclick = () => setBoard(edits.invert(state.board));
$("clear").onclick = () =>
  setBoard(openBoard(state.board.rows, state.board.cols), { source: null });
