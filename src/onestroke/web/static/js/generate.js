// A new square board from the server, and the choice of one in Play.

import { ask, newestOnly } from "./api.js";
import { fromJson } from "./board.js";
import { $, choose, chosen, onChoice } from "./dom.js";
import { recall, remember } from "./memory.js";
import { openWork, state } from "./store.js";
import { Refusal, attempt, say } from "./verdict.js";
import { t } from "./words.js";

const SMALLEST_EXPERT = 6; // cells a side; few smaller classic levels are that hard
const LARGEST_SYMMETRIC = 8; // larger classic levels take many seconds
const FOR_LOOKS = { timeout: 1.5 };

const nextSignal = newestOnly();
addEventListener("statechange", nextSignal); // the user has moved on

/**
 * As puzzles made by hand look: symmetric, mostly by a half turn, and half of Zips with walls.
 * Where one symmetry is hard to find, the other mostly is not.
 */
function looks({ kind, rows: side, hidden_end: isHidden }) {
  if (kind === "maze" || isHidden || (kind === "level" && side > LARGEST_SYMMETRIC)) return [];
  const [first, second] = Math.random() < 0.75 ? ["turn", "mirror"] : ["mirror", "turn"];
  const walls = kind === "zip" && Math.random() < 0.5 ? 2 * (side - 2) : 0;
  return [{ symmetry: first, walls }, { symmetry: second }];
}

/** A board of those looks or, if none comes soon, a plain one. */
async function newBoard(wish, signal) {
  for (const style of looks(wish)) {
    const { board } = await ask("generate", { ...wish, ...style }, signal, FOR_LOOKS);
    if (board) return fromJson(board);
  }
  const { board, message } = await ask("generate", wish, signal);
  if (!board) throw new Refusal(message);
  return fromJson(board);
}

export function generate(kind, side, wishes) {
  const job = kind === "maze" ? "maze" : "stroke";
  const wish = { kind, rows: side, cols: side, ...wishes };
  const { search, rival } = job === state.job ? state : { search: null, rival: null };
  say("busy", t("Making a new board…"));
  attempt(
    async () => openWork({ board: await newBoard(wish, nextSignal()), job, search, rival }),
    (fault) => say("unsure", t("No new board"), fault),
  );
}

const hidesEnd = () => chosen("kind") === "level" && $("hide-end").checked;

/** Offer only what can be made. */
function showWish() {
  const [kind, [easy, , , expert]] = [chosen("kind"), $("difficulty").options];
  $("hide-end").parentElement.toggleAttribute("inert", kind !== "level");
  easy.disabled = hidesEnd();
  if (easy.disabled && easy.selected) $("difficulty").value = "medium";
  $("difficulty").disabled = kind === "maze";
  expert.disabled = kind === "level" && $("side").value < SMALLEST_EXPERT;
  if (expert.disabled && expert.selected) $("difficulty").value = "hard";
}

const [kind, side, difficulty, isHidden] = recall("wish") ?? ["level", 6, "medium"];
choose("kind", kind);
$("side").value = side;
$("difficulty").value = difficulty;
$("hide-end").checked = isHidden;
showWish();
onChoice("kind", showWish);
$("side").onchange = $("hide-end").onchange = showWish;
$("new-puzzle").onclick = () => {
  const [kind, side, difficulty] = [chosen("kind"), Number($("side").value), $("difficulty").value];
  remember("wish", [kind, side, difficulty, $("hide-end").checked]);
  generate(kind, side, { difficulty, hidden_end: hidesEnd() });
};
