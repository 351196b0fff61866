// Watch: step, play and scrub through the depth-first search or the random attempts.

import { askAbout, pathIn } from "../answers.js";
import { freeCount } from "../board.js";
import { $, choose, element, onChoice } from "../dom.js";
import { generate } from "../generate.js";
import { nameOf } from "../stage/keys.js";
import { display } from "../stage/stage.js";
import { note, state, update, watched } from "../store.js";
import { attemptsTape, depthOf, searchTape, wind } from "../tape.js";
import { say } from "../verdict.js";
import { t } from "../words.js";

export const help = t("Left and right arrows step, and Space plays or pauses.");

const FILLING_SECONDS = 20; // to enter as many cells as the board has, at normal speed
const SLOWEST = 10; // steps a second
const ARROWS = { U: "↑", R: "→", D: "↓", L: "←" };
let film = null;
let step = 0;
let playing = null;

export async function show(signal) {
  signal.onabort = unload;
  const { board, job, order } = state;
  const search = watched();
  choose("search", search);
  $("order").value = order;
  $("order").hidden = search !== "depth-first";
  $("reroll").hidden = search === "depth-first";
  display();
  if (
    search === "depth-first" &&
    job === "stroke" &&
    !board.ends.length &&
    !board.checkpoints.length
  ) {
    return say("plain", t("A search needs an end"), t("Mark one in Edit, or take a new maze."));
  }
  say("busy", t("Searching…"));
  film = await (search === "depth-first" ? filmSearch : filmAttempts)(signal);
  $("player").disabled = false;
  $("scrub").max = film.tape.length - 1;
  seek(state.step);
}

function unload() {
  setPlaying(false);
  film = null;
  $("player").disabled = true;
}

async function filmSearch(signal) {
  const search = await askAbout("depth-first", { order: state.order }, signal);
  const shortest = await askAbout("shortest", {}, signal);
  if (!search.start) throw new Error(search.message);
  const route = pathIn(shortest);
  const narrate = ({ path, spent }, over) => {
    const facts = [
      t("Depth first: {n}", { n: Math.max(0, path.length - 1) }),
      route.length && t("Shortest (dotted): {n}", { n: route.length - 1 }),
      t("Dead ends: {n}", { n: spent.length }),
    ];
    if (!over)
      say("plain", t("Step {step} of {total}", { step, total: search.steps.length }), "", facts);
    else if (!search.whole) say("unsure", t("The replay stops here"), "", facts);
    else if (search.status === "solved") say("good", t("Found the end"), "", facts);
    else say("bad", t("No route"), "", facts);
  };
  const tape = searchTape(state.board, search);
  return { tape, parts: { route, span: depthOf(tape) }, narrate };
}

async function filmAttempts(signal) {
  const found = await askAbout("attempts", { seed: state.seed }, signal);
  if (!found.attempts) throw new Error(found.message);
  const span = freeCount(state.board);
  const narrate = ({ path, attempt }, over) => {
    const facts = [t("{done} of {total} cells", { done: path.length, total: span })];
    const total = found.attempts.length;
    if (!over) say("plain", t("Attempt {attempt} of {total}", { attempt, total }), "", facts);
    else if (found.status === "solved")
      say("good", t("Attempt {attempt} wins", { attempt }), "", facts);
    else
      say("unsure", t("No luck in {n:attempt/attempts}", { n: total }), t("That proves nothing."));
  };
  return { tape: attemptsTape(state.board, found), parts: { span }, narrate };
}

function seek(to) {
  const last = film.tape.length - 1;
  step = Math.max(0, Math.min(to, last));
  const moment = wind(film.tape, step);
  display({ ...film.parts, path: moment.path, spent: moment.spent });
  $("scrub").value = step;
  film.narrate(moment, step === last);
}

function stopAt(to) {
  setPlaying(false);
  seek(to);
  note({ step });
}

function setPlaying(on) {
  cancelAnimationFrame(playing);
  playing = null;
  $("run").ariaPressed = on;
  $("verdict").ariaBusy = on; // or a screen reader would read out every step
}

function togglePlaying() {
  if (playing) return stopAt(step);
  const last = film.tape.length - 1;
  let place = step === last ? 0 : step;
  let then = null;
  const normal = Math.max(SLOWEST, freeCount(state.board) / FILLING_SECONDS);
  const advance = (now) => {
    const rate = normal * $("speed").value;
    place += ((now - (then ?? now)) / 1000) * rate;
    then = now;
    if (place >= last) return stopAt(last);
    if (Math.floor(place) !== step) seek(Math.floor(place));
    playing = requestAnimationFrame(advance);
  };
  setPlaying(true);
  playing = requestAnimationFrame(advance);
}

export function key(name) {
  const actions = { ArrowLeft: "step-back", ArrowRight: "step-on", " ": "run" };
  if (name in actions) $(actions[name]).click();
  return name in actions;
}

function orders(letters) {
  if (!letters) return [""];
  const after = (first) => orders(letters.replace(first, "")).map((rest) => first + rest);
  return [...letters].flatMap(after);
}

for (const order of orders("URDL")) {
  const arrows = [...order].map((move) => ARROWS[move]).join(" ");
  const ariaLabel = [...order].map(nameOf).join(", ");
  $("order").append(element("option", `${order} · ${arrows}`, { value: order, ariaLabel }));
}
$("order").onchange = () => update({ order: $("order").value, step: 0 });
onChoice("search", (search) => update({ search, step: 0 }));
$("reroll").onclick = () => update({ seed: state.seed + 1, step: 0 });
$("new-maze").onclick = () => generate("maze", 12);
$("run").onclick = togglePlaying;
$("step-back").onclick = () => stopAt(step - 1);
$("step-on").onclick = () => stopAt(step + 1);
$("scrub").oninput = () => {
  setPlaying(false);
  seek($("scrub").valueAsNumber);
};
$("scrub").onchange = () => stopAt($("scrub").valueAsNumber);
