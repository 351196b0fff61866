// A file on its way in. While `state.opening` is set this stands in for the view, so that the last
// board's answer is never taken for the new one's.
//
// A *request* has the `file`, its `name`, the `index` of a pack's board, and the `options` that
// doubts have given. The file decides what it is, unless a `job` or `plan` was asked for this very
// file; `prefer` breaks a tie. A ROS map is one file: `map` bytes of YAML, and then its picture.
// The `machine` of sweep.js is carried along, so that it outlasts another reading.
//
// An opening is a request, with the `view` to show it in and perhaps a `fault`; `state.source` is a
// request with what was read. A refusal `hasEntry` in the browser's history, so that Back leaves
// it; the next board takes that.

import { ask } from "../api.js";
import { fromJson, pathOf, startOf } from "../board.js";
import { $, write } from "../dom.js";
import { unlettered } from "../letters.js";
import { recall, remember } from "../memory.js";
import { isFine } from "../photo.js";
import { newestFirst } from "../shelf.js";
import { display } from "../stage/stage.js";
import { EXAMPLES, isExample, openWork, setBoard, state, update } from "../store.js";
import { Refusal, attempt, offer, say, showNotes } from "../verdict.js";
import { t } from "../words.js";

const JOBS = { stroke: t("Try as one stroke"), maze: t("Try as a maze") };
const UNITS = { px: t("Pixels to a cell"), m: t("Metres to a cell") };

export const currentJob = () => state.opening?.job ?? state.job;
const request = () => state.opening ?? state.source;
export const isAsRead = () => state.source?.board === state.board;
const isMap = ({ name }) => /\.ya?ml$/i.test(name);

/** Of an opening or a source, the request alone. */
function requestIn({ file, name, map, index, total, options, job, plan, prefer, machine }) {
  return { file, name, map, index, total, options, job, plan, prefer, machine };
}

/** The job that the user chose breaks ties, for as long as the switch shows it. */
const chosenJob = () => (recall("job", "sessionStorage") === currentJob() ? currentJob() : null);

/** Open a file, or the two files of a ROS map, which may also come one after the other. */
export function openFiles(files) {
  const { hasEntry, view, needs, file: waiting } = state.opening ?? state;
  const map = files.find(isMap) ?? (needs && waiting);
  const other = files.find((file) => !isMap(file));
  const isPair = map && other && (files.includes(map) || isNamed(other, needs));
  const file = isPair ? paired(map, other) : { file: files[0], name: files[0].name };
  const wanted = { ...file, index: 0, options: {}, prefer: chosenJob() };
  const unopened = files.length - (isPair && files.includes(map) ? 2 : 1);
  update({ opening: { ...wanted, unopened, view: view === "play" ? view : "solve", hasEntry } });
}

const paired = (map, picture) => ({
  file: new Blob([map, picture]),
  name: map.name,
  map: map.size,
});

/** Phones rename a picture that they hand over, and may change its format. */
const isNamed = ({ name = "" }, wanted) => [wanted, "image"].map(stemOf).includes(stemOf(name));
const stemOf = (name) => name.replace(/\.\w+$/, "").toLowerCase();

/** Read the same file in another way. That can be undone, unless it gives another board of it. */
function reopen(changes) {
  const { isAgain = !state.opening } = request();
  const { view, hasEntry } = state.opening ?? state;
  update({ opening: { ...requestIn(request()), view, isAgain, hasEntry, ...changes } });
}

export function refuse(fault) {
  state.opening = { view: "solve", fault }; // not saved, so that the address stays as it came
  dispatchEvent(new Event("statechange"));
}

/** The job decides how a file is read, so a board that is still as it was read is read again. */
export function setJob(job, isChoice = false) {
  remember("job", isChoice ? job : null, "sessionStorage");
  const readsOtherwise = (job === "maze") !== (state.job === "maze");
  const changes = { job, search: null, rival: null, step: 0, opening: null };
  if (state.opening?.needs) update({});
  else if (state.opening ? state.opening.file : isAsRead() && readsOtherwise) {
    const { cell, ...rest } = request().options;
    reopen({ job, plan: false, ...(cell && { options: rest }) });
  } else if (isExample() && !state.source) update({ ...changes, board: EXAMPLES[job], path: [] });
  else update(changes);
}

export const otherJobs = () =>
  Object.entries(JOBS).map(([job, text]) => job !== currentJob() && [text, () => setJob(job)]);

/** For a board with no stroke. A tour knows nothing of numbers. */
export function asTour() {
  const suits = state.job === "stroke" && !state.board.checkpoints.length;
  return suits && [t("Allow repeats"), () => setJob("tour")];
}

/** A picture that is to be toured, or in which no board was found, may be a floor plan. */
export function asFloorPlan() {
  const { picture, isPicture, cell, plan } = request() ?? {};
  const read = () => reopen({ job: "tour", plan: true });
  return (picture || isPicture) && !cell && !plan && [t("Try as a floor plan"), read];
}

const addOptions = (options) => ({ options: { ...request().options, ...options } });

/** Each doubt is a button that takes the rival reading, if there is one. */
function doubtNotes(doubts = []) {
  const { job } = state.opening ?? state;
  return doubts.map(({ message, options }) => {
    const text = state.opening || options.format ? unlettered(message) : message;
    return Object.keys(options).length
      ? [text, () => reopen({ job, ...addOptions(options) })]
      : text;
  });
}

/** What the reader said holds until the board is changed. */
export const readersDoubts = () => (isAsRead() ? doubtNotes(state.source.doubts) : []);
export const readersNotes = () => [...readersDoubts(), ...(isAsRead() ? state.source.notes : [])];

/** The controls that belong to the file: a pack's steps, and the size of a floor plan's cells. */
export function showFile(mode) {
  const { index = 0, total = 1, cell, needs } = request() ?? {};
  $("pack").hidden = total === 1;
  Object.assign($("pack-place"), { value: index + 1, max: total });
  write($("pack-total"), t("of {total}", { total }));
  $("pack-back").disabled = index === 0;
  $("pack-on").disabled = index + 1 === total;
  $("plan").hidden = !cell || Boolean(needs) || !["solve", "correct", "edit"].includes(mode);
  $("plan-cell").value = cell?.size ?? "";
  write($("plan-unit"), UNITS[cell?.unit]);
}

export function show(signal) {
  const { opening } = state;
  function fail(fault, { doubts, needs, cell, is_picture: isPicture, total = opening.total } = {}) {
    const last = state.source?.file;
    if (needs && last && isNamed(last, needs)) {
      return update({ opening: { ...opening, ...paired(opening.file, last) } });
    }
    const refused = { ...opening, fault, doubts, needs, cell, isPicture, total, hasEntry: true };
    update({ opening: refused }, !opening.hasEntry);
  }
  display();
  if (opening.fault) return showFault(opening);
  say("busy", t("Reading…"), "", [opening.name]);
  offer([[t("Cancel"), () => fail(t("Reading was cancelled."))]]);
  return attempt(() => read(opening, signal), fail);
}

function showFault({ file, name, job, fault, doubts, needs }) {
  const back = [t("Show the last board"), () => update({ opening: null })];
  if (needs) {
    say("plain", t("Now open its picture"), t("This map's picture is {needs}.", { needs }), [name]);
    return offer([[t("Open the picture"), () => $("file").click()], back]);
  }
  say("bad", t("Not opened"), unlettered(fault), [name]);
  showNotes(doubtNotes(doubts));
  offer([asFloorPlan(), ...(file && job ? otherJobs() : []), back]);
}

async function read(opening, signal) {
  const wanted = requestIn(opening);
  const { file, total: _, machine: __, options, ...query } = wanted;
  const given = Object.entries({ ...query, options: JSON.stringify(options) });
  const sent = Object.fromEntries(given.filter(([, value]) => value || value === 0));
  const found = await ask("read", file, signal, sent);
  if (!found.board) throw new Refusal(found.message);
  const board = fromJson(found.board);
  const { job, notes, doubts, picture, total, drawn, cell } = found;
  if (opening.unopened) notes.push(t("Files open one at a time. This is the first."));
  const source = { ...wanted, board, notes, doubts, picture, total, cell };
  const path = drawn ? pathOf(board, startOf(board), drawn) : [];
  const changes = { job, path, source, opening: null, search: null, rival: null };
  if (opening.isAgain) {
    const keepsUndo = options !== state.source?.options && state.source?.doubts && !isFine(board);
    return setBoard(board, {
      view: opening.view,
      ...(keepsUndo && { correcting: true }),
      ...changes,
    });
  }
  openWork({ board, view: viewFor(opening.view, found), ...changes });
}

/** Who is halfway through a level may want only a nudge. A tour cannot be played. */
function viewFor(view, { job, drawn }) {
  if (job === "tour") return view === "play" ? "solve" : view;
  return drawn !== null && view === "solve" ? "play" : view;
}

/** A level that has been open comes back as it was left. */
function turnTo(index) {
  const { format, encoding, blocked } = request().options; // the rest were about one board
  const { file, view = state.view } = request();
  const left = newestFirst().find(({ now: { source } }) => {
    return source?.file === file && source.index === index && source.options.format === format;
  });
  if (left) openWork({ view }, left);
  else reopen({ index, options: { format, encoding, blocked }, isAgain: false });
}

$("pack-back").onclick = () => turnTo(request().index - 1);
$("pack-on").onclick = () => turnTo(request().index + 1);
$("pack-place").onchange = ({ target }) => target.reportValidity() && turnTo(target.value - 1);
$("plan-cell").onchange = ({ target }) =>
  target.reportValidity() && reopen(addOptions({ cell: target.value + request().cell.unit }));
