// Sweep: the path of a vacuum or a mower on the map that was opened. It stands in for Solve.
//
// The server reads the file anew and draws the path. `state.source.machine` has the sizes, the `tap`
// that placed the dock, and whether this view `isOn`. Places on the map, such as the tap and the
// `box` that is shown, are shares of its width and height.

import { LONGEST_SECONDS } from "../answers.js";
import { ask, pause, post } from "../api.js";
import { STEPS } from "../board.js";
import { $, label } from "../dom.js";
import { recall, remember } from "../memory.js";
import { fittingPhoto, floorBox } from "../photo.js";
import { canvas, display, repaint } from "../stage/stage.js";
import { state, update } from "../store.js";
import { attempt, say, showNotes } from "../verdict.js";
import { joined, lang, t } from "../words.js";
import { isAsRead, readersDoubts } from "./opening.js";

export const help = t("Arrow keys move the dock.");

const USUAL = { radius: 0.17, width: 0.3, speed: 0.3 }; // of a robot vacuum
const fields = [...$("machine").elements];
let latest = {}; // the last `result`, and the `source` that it is for

const isPlan = () => state.job === "tour" && state.source?.cell && fittingPhoto();
const needsScale = () => state.source.cell.unit === "px" && !state.source.machine.resolution;
export const isSweeping = () =>
  Boolean(!state.opening && state.view === "solve" && isPlan() && state.source.machine?.isOn);

function change(changes) {
  const machine = { ...USUAL, ...recall("machine"), ...state.source.machine, ...changes };
  const { radius, width, speed } = machine;
  remember("machine", { radius, width, speed });
  update({ source: { ...state.source, machine } });
}

export const asSweep = () =>
  isPlan() && [t("Plan for a vacuum or a mower"), () => change({ isOn: true })];

function query() {
  const { name, map, options, machine } = state.source;
  const { isOn: _, tap, ...sizes } = machine;
  const given = { ...sizes, name, map, options: JSON.stringify(options), tap: JSON.stringify(tap) };
  const sent = Object.entries(given).filter(([, value]) => value);
  return { ...Object.fromEntries(sent), timeout: LONGEST_SECONDS };
}

/** The path as a file. It is planned again, and is the same unless the time ran out. */
export const sweepFile = (format) =>
  post("coverage", state.source.file, null, { ...query(), format, lang });

export async function show(signal) {
  const { source } = state;
  for (const field of fields) field.value = source.machine[field.name] ?? "";
  $("pixel").hidden = source.cell.unit !== "px";
  showNotes(readersDoubts());
  showMap();
  if (needsScale()) {
    const n = Math.round(extent().size[0] * source.cell.size);
    const how = t("The picture is {n} pixels wide. If 20 of them make a metre, type 0.05 below.", {
      n,
    });
    return say("plain", t("How long is a pixel?"), how);
  }
  async function plan() {
    say("busy", t("Planning…"));
    await pause(150, signal);
    latest = {
      source,
      result: await ask("coverage", source.file, signal, { ...query(), shown: 1 }),
    };
  }
  if (latest.source !== source || !latest.result.trips) {
    await attempt(plan, (fault) => say("bad", t("No path"), fault));
  }
  if (latest.source !== source || signal.aborted) return;
  if (latest.result.trips) showPath(latest.result);
  else say("unsure", t("No answer yet"), latest.result.message);
}

function showPath({ covered, area, out_of_reach: unreached, minutes, trips, ...result }) {
  const [{ length, points }] = trips;
  const tenths = (number) => Math.round(10 * number) / 10;
  const dock = t("The dock is at {point}.", { point: `(${points[0].join(", ")})` });
  say(
    result.cautions.length ? "unsure" : "good",
    t("Sweeps {share}% of {area} m²", { share: tenths(100 * covered), area: tenths(area) }),
    joined([dock, t("Tap the map to move it.")]),
    [
      t("{n} min", { n: tenths(minutes) }),
      t("{n} m", { n: Math.round(length) }),
      t("{n} m² out of reach", { n: tenths(unreached) }),
    ],
  );
  const edited = !isAsRead() && t("The path follows the map, without your changes to its cells.");
  const doubts = isAsRead() ? readersDoubts() : (result.doubts ?? []).map((each) => each.message);
  showNotes([...result.cautions, ...doubts, edited]);
  showMap(result);
}

/** The box of the map that is shown, and the size of the whole map in the camera's cells. */
function extent() {
  const { file, options, picture } = state.source;
  const isSame = latest.source?.file === file && latest.source.options === options;
  const cell = 2 * picture.xs[0];
  const size = [picture.width / cell, picture.height / cell];
  return { box: (isSame && latest.result.box) || floorBox(), size };
}

/** The picture of a `path` or else the bare map, with a ring at the dock. */
function showMap(path) {
  const { picture, machine } = state.source;
  const { box, size } = extent();
  const place = (shares) => shares.map((share, axis) => (share - box[axis]) * size[axis]);
  const [cols, rows] = place(box.slice(2));
  const image = Object.assign(new Image(), { onload: repaint, src: (path ?? picture).image });
  const { tap } = path ?? machine;
  function paint({ pen, scale }) {
    pen.imageSmoothingQuality = "high";
    pen.clip(new Path2D(`M0,0H${cols}V${rows}H0z`));
    pen.drawImage(image, ...(path ? [0, 0, cols, rows] : [...place([0, 0]), ...size]));
    if (!tap) return;
    pen.beginPath();
    pen.arc(...place(tap), 8 / scale, 0, 2 * Math.PI);
    Object.assign(pen, { strokeStyle: "#6558f5", lineWidth: 3 / scale }).stroke();
  }
  display({ board: { rows, cols }, paint });
  label(canvas, t("Map"));
  $("get-path").disabled = !path;
  $("path-key").style.visibility = path ? "" : "hidden";
}

/** A phone may not leave a field when the map is tapped, so each change reads them all. */
function changeSizes(changes) {
  const shown = fields.filter((field) => field.offsetWidth);
  if (!shown.every((field) => field.reportValidity())) return;
  const sizes = shown.map(({ name, value }) => [name, Number(value) || undefined]);
  change({ ...Object.fromEntries(sizes), ...changes });
}

function moveDock(from, cells) {
  const { size } = extent();
  const along = (share, axis) => Math.max(0, Math.min(share + cells[axis] / size[axis], 1));
  changeSizes({ tap: from.slice(0, 2).map(along) });
}

export const tapPoint = (point) => moveDock(extent().box, point);

export function key(_, move) {
  const from = state.source.machine.tap ?? (latest.source === state.source && latest.result.tap);
  if (move && from) moveDock(from, [...STEPS[move]].reverse());
  return Boolean(move);
}

$("machine").onchange = () => changeSizes();
$("to-tour").onclick = () => change({ isOn: false });
$("get-path").onclick = () => $("to-keep").click();
