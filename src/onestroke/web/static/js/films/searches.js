// A search that goes cell by cell, alone or beside another: depth first, backtracking, or one with
// a frontier. web/replays.py gives the server's signs for the steps.

import { askAbout, factsOf, pathIn, withEndsOf } from "../answers.js";
import { freeCount } from "../board.js";
import { priceOf } from "../edits.js";
import { display } from "../stage/stage.js";
import { state } from "../store.js";
import { Refusal, say } from "../verdict.js";
import { joined, t } from "../words.js";
import { showWaiting, stepInWords, suitsLesson } from "./lesson.js";

export const ROUTE_SEARCHES = {
  "depth-first": t("Depth first"),
  bfs: t("Breadth first"),
  dijkstra: t("Dijkstra"),
  astar: t("A*"),
};

/** How things stand after the server's step numbered `last`. */
function wind({ kinds, cells }, last) {
  const [path, spent, frontier] = [[], [], new Set()];
  let span = 1;
  for (let at = 0; at <= last; at++) {
    if (kinds[at] === "!") path.length = 0;
    if (kinds[at] === "<") spent.push(path.pop());
    else if (kinds[at] === "+") frontier.add(cells[at]);
    else if (kinds[at] !== "x") span = Math.max(span, path.push(cells[at]));
    else if (frontier.delete(cells[at])) spent.push(cells[at]);
  }
  return { path, spent, frontier: [...frontier], span };
}

/** What a lesson adds to that: the order of the visits, the queue, and what the last step did. */
function windLesson({ kinds, cells, queued }, last) {
  const [visited, queue, opened] = [[], [], queued.values()];
  let [added, cheaper] = [[], []];
  for (let at = 0; at <= last; at++) {
    const cell = cells[at];
    if (at === 1 || kinds[at - 1] === "x") [added, cheaper] = [[], []];
    const stood = queue.findIndex((entry) => entry.cell === cell);
    if (stood >= 0) queue.splice(stood, 1);
    if (kinds[at] === "+") {
      const [place, cost, estimate] = opened.next().value;
      queue.splice(place, 0, { cell, cost, estimate });
      (stood < 0 ? added : cheaper).push(cell);
    } else if (kinds[at] !== "<") visited.push(cell);
  }
  return { visited, queue, added, cheaper, sign: kinds[last], about: cells[last] };
}

/** A search, with a frame at its first step, at each of the `framed` kinds, and at its last. */
async function reel(method, framed, signal) {
  const found = await askAbout("search", { method, order: state.order }, signal);
  if (!found.kinds) throw new Refusal(found.message ?? found.reason.message);
  const end = found.kinds.length - 1;
  const frames = [...found.cells.keys()].filter(
    (at) => at === 0 || at === end || framed.includes(found.kinds[at]),
  );
  if (found.kinds[0] === "!" && !framed.includes("!")) frames.unshift(-1); // nothing expanded yet
  const { span } = wind(found, end);
  const route = found.status === "solved" ? pathIn(found) : null;
  const board = route && method in ROUTE_SEARCHES ? withEndsOf(route) : state.board;
  const last = frames.length - 1;
  const isLesson = method in ROUTE_SEARCHES && suitsLesson(board);

  function sceneAt(step) {
    const at = frames[Math.min(step, last)];
    const scene = { ...wind(found, at), ...(isLesson && windLesson(found, at)), span, board };
    const expanded = scene.path.length + scene.spent.length;
    const caption = t("{name}: {expanded} expanded", {
      name: ROUTE_SEARCHES[method] ?? "",
      expanded,
    });
    const path = step >= last && found.whole ? route : null;
    return { ...scene, ...(path && { path, span: path.length }), caption, expanded };
  }

  return { found, last, sceneAt };
}

function narrate(step, last, results, words) {
  const { facts, text, won = t("Found the end"), lost = t("No route") } = words;
  if (step < last) say("plain", t("Step {step} of {total}", { step, total: last }), text, facts);
  else if (!results.every(({ whole }) => whole))
    say("unsure", t("The replay stops here"), text, facts);
  else if (results[0].status === "solved") say("good", won, text, facts);
  else say("bad", lost, text, facts);
}

/** Side by side, a step is one cell expanded, so that the race is fair. */
async function raceFilm(methods, signal) {
  const reels = await Promise.all(methods.map((method) => reel(method, ">x", signal)));
  const last = Math.max(...reels.map((each) => each.last));
  const results = reels.map(({ found }) => found);

  const names = methods.map((method) => ROUTE_SEARCHES[method]);
  const totals = reels.map(({ sceneAt }) => sceneAt(last).expanded);
  const name = names[totals.indexOf(Math.min(...totals))];
  const won = totals[0] === totals[1] ? t("A tie") : t("{name} gets there first", { name });

  function show(step) {
    const [one, twin] = reels.map(({ sceneAt }) => sceneAt(step));
    display({ ...one, twin });
    const outcomes = reels.map(({ found, last: end }, i) => {
      const isThere = step >= end && found.whole && found.status === "solved";
      const length = isThere && factsOf(found).filter(Boolean).at(-1);
      return joined([[one, twin][i].caption, length], { en: ", ", zh: "，" });
    });
    narrate(step, last, results, { facts: outcomes, won });
  }

  return { last, show };
}

export async function searchFilm(signal, method) {
  if (state.rival && method in ROUTE_SEARCHES) return raceFilm([method, state.rival], signal);
  const { found, last, sceneAt } = await reel(method, "!><x", signal);
  const route = method === "depth-first" ? pathIn(await askAbout("shortest", {}, signal)) : [];

  function showBacktracking(step) {
    const { path, spent } = sceneAt(step);
    const span = freeCount(state.board);
    const isBack = step < last && found.kinds[step] === "<";
    display({ path, span, spent: isBack ? spent.slice(-1) : [] });
    const facts = [
      t("{done} of {total} cells", { done: path.length, total: span }),
      t("Moves taken back: {n}", { n: spent.length }),
    ];
    narrate(step, last, [found], { facts, won: t("Solved"), lost: t("No solution") });
  }

  function show(step) {
    const scene = sceneAt(step);
    const { board, path, spent, frontier, expanded, visited, about } = scene;
    const current = method === "depth-first" ? path.at(-1) : about;
    display({ ...scene, caption: null, route, ruled: Boolean(visited), current });
    if (visited) showWaiting(method, scene);
    const [own, best] = [path, route].map((cells) => ({ n: priceOf(state.board, cells) }));
    const ofDepthFirst = [
      board.costs ? t("Depth first: cost {n}", own) : t("Depth first: {n:move/moves}", own),
      route.length &&
        (board.costs
          ? t("Cheapest (dotted): cost {n}", best)
          : t("Shortest (dotted): {n:move/moves}", best)),
      t("Dead ends: {n}", { n: spent.length }),
    ];
    const ofFrontier = [
      t("Expanded: {n}", { n: expanded }),
      t("Frontier (yellow): {n}", { n: frontier.length }),
      ...(step === last && found.whole && found.status === "solved" ? factsOf(found) : []),
    ];
    const facts = method === "depth-first" ? ofDepthFirst : ofFrontier;
    narrate(step, last, [found], { facts, text: visited && stepInWords(scene) });
  }

  return { last, show: method === "backtracking" ? showBacktracking : show };
}
