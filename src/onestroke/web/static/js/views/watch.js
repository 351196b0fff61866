// Watch: step, play and scrub through a search.
//
// A search comes as a *film*, from `films/`: its `last` step, counted from 0, and `show(step)`,
// which returns true at a step that is worth dwelling on.

import { freeCount } from "../board.js";
import { $, element, label } from "../dom.js";
import { attemptsFilm } from "../films/attempts.js";
import { ROUTE_SEARCHES, searchFilm } from "../films/searches.js";
import { tourFilm } from "../films/tour.js";
import { generate } from "../generate.js";
import { SPELLINGS } from "../link.js";
import { nameOf } from "../stage/keys.js";
import { display } from "../stage/stage.js";
import { note, state, update } from "../store.js";
import { say } from "../verdict.js";
import { joined, t } from "../words.js";

export const help = t("Left and right arrows step, and Space plays or pauses.");

// Each puzzle's own searches, the usual one first.
const SEARCHES = {
  stroke: { attempts: t("Random attempts"), backtracking: t("Plain backtracking") },
  maze: ROUTE_SEARCHES,
  tour: { tour: t("The tour") },
};
const FILMS = { attempts: attemptsFilm, tour: tourFilm };
const FILLING_SECONDS = 20; // to enter as many cells as the board has, at normal speed
const SLOWEST = 10; // steps a second
const DWELL_MS = 1500; // at normal speed
const NOTING_MS = 500; // browsers refuse a stream of changes to the address
const SIDES = { lesson: 6, race: 12 }; // of a new maze
let film = null;
let playing = null;

/** The search to watch: the one chosen, or the one that suits the job. */
export const watched = () => state.search ?? Object.keys(SEARCHES[state.job])[0];

export async function show(signal) {
  signal.onabort = unload;
  const { job, order, rival } = state;
  const search = watched();
  if (!(search in SEARCHES[job])) {
    return update({ job: search in ROUTE_SEARCHES ? "maze" : "stroke" }); // as a link may ask
  }
  const seeksRoute = job === "maze";
  const option = ([value, name]) => element("option", name, { value });
  $("search").replaceChildren(...Object.entries(SEARCHES[job]).map(option));
  $("search").value = search;
  $("rival").value = rival ?? "";
  $("order").value = order;
  $("rival").hidden = !seeksRoute;
  $("order").hidden = !seeksRoute || ![search, rival].includes("depth-first");
  $("reroll").hidden = search !== "attempts";
  display();
  say("busy", t("Searching…"));
  film = await (FILMS[search] ?? searchFilm)(signal, search);
  $("player").disabled = false;
  $("scrub").max = film.last;
  seek(state.step);
}

function unload() {
  setPlaying(false);
  film = null;
  $("player").disabled = true;
  $("waiting").hidden = true;
}

/** The state always has the step, so that no link or change of view misses it. */
function seek(to) {
  state.step = Math.max(0, Math.min(to, film.last));
  $("scrub").value = state.step;
  return film.show(state.step);
}

function stopAt(to) {
  setPlaying(false);
  seek(to);
  note();
}

export const rest = () => playing && stopAt(state.step);

function setPlaying(on) {
  cancelAnimationFrame(playing);
  playing = null;
  $("run").ariaPressed = on;
  $("verdict").ariaBusy = on; // or a screen reader would read out every step
}

function togglePlaying() {
  if (playing) return rest();
  const normal = Math.max(SLOWEST, freeCount(state.board) / FILLING_SECONDS);
  let place = state.step === film.last ? 0 : state.step;
  let [then, noted] = [null, 0];
  const advance = (now) => {
    const speed = Number($("speed").value);
    then ??= now;
    if (now > then) [place, then] = [place + ((now - then) / 1000) * normal * speed, now];
    if (place >= film.last) return stopAt(film.last);
    if (Math.floor(place) !== state.step && seek(Math.floor(place))) then += DWELL_MS / speed;
    if (now > noted + NOTING_MS) {
      noted = now;
      note();
    }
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
  const [arrows, ways, points] = SPELLINGS.map((signs) =>
    [...order].map((move) => signs["URDL".indexOf(move)]),
  );
  const name = {
    en: `${order} · ${arrows.join(" ")}`,
    zh: `${ways.join("")} · ${points.join("")}`,
  };
  const option = element("option", name, { value: order });
  $("order").append(label(option, joined([...order].map(nameOf), ", ")));
}
for (const name of ["search", "rival", "order"]) {
  $(name).onchange = () => update({ [name]: $(name).value || null, step: 0 });
}
$("reroll").onclick = () => update({ seed: state.seed + 1, step: 0 });
$("new-maze").onclick = () =>
  generate("maze", state.rival ? SIDES.race : SIDES.lesson, { instructive: state.order });
$("run").onclick = togglePlaying;
$("step-back").onclick = () => stopAt(state.step - 1);
$("step-on").onclick = () => stopAt(state.step + 1);
$("scrub").oninput = () => {
  setPlaying(false);
  seek($("scrub").valueAsNumber);
};
$("scrub").onchange = () => stopAt($("scrub").valueAsNumber);
