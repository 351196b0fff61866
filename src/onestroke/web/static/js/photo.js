// The user's own picture, beside the board that was read from it, with the answer drawn on top.
// Where the board is too fine to tell anything, the picture takes its place. A tap swaps them.

import { placeOf } from "./board.js";
import { $ } from "./dom.js";
import { letterOf, places } from "./letters.js";
import { ramp } from "./stage/palette.js";
import { state } from "./store.js";

const FINEST_BOARD = 40; // cells a side
const COLOURS = 48; // along the answer
const MOST_ARROWS = 120;
let enlarged = { picture: null, is: false };
let thickness = 1; // of the answer's line, in the picture's pixels

/** Whether a board's cells are too small to tap. */
export const isFine = ({ rows, cols }) => Math.max(rows, cols) > FINEST_BOARD;

export function shrinkPhoto() {
  enlarged.is = false;
}

function shape(tag, attributes) {
  const node = document.createElementNS($("photo").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

function set(id, attributes) {
  for (const [name, value] of Object.entries(attributes)) $(id).setAttribute(name, value);
}

function enlarge(is) {
  $("picture").ariaPressed = is;
  document.querySelector("main").classList.toggle("enlarged", is);
}

export function showPhoto(wanted) {
  const picture = wanted && state.source?.picture;
  $("picture").hidden = !picture;
  if (!picture) return enlarge(false);
  const { image, width, height, xs, ys, pitch } = picture;
  if (enlarged.picture !== picture) {
    enlarged = { picture, is: isFine(state.board) || state.job === "tour" };
  }
  enlarge(enlarged.is && state.view === "solve");
  const around = (centres, size) => {
    const from = Math.max(0, centres[0] - pitch);
    return [from, Math.min(size, centres.at(-1) + pitch) - from];
  };
  const [usedXs, usedYs] = state.job === "tour" ? ofFloor(picture, state.source.board) : [xs, ys];
  const [[x, across], [y, down]] = [around(usedXs, width), around(usedYs, height)];
  thickness = Math.max(pitch / (state.job === "stroke" ? 5 : 3), across / 400);
  set("photo", { viewBox: [x, y, across, down].join(" ") });
  set("photo-frame", { x, y, width: across, height: down, rx: Math.min(across / 24, pitch) });
  set("photo-image", { href: image, width, height });
  set("photo-start", { r: Math.max(1.3 * thickness, across / 60) });
  set("photo-end", { "stroke-width": Math.max(2.2 * thickness, across / 40) });
  drawOnPhoto({});
  set("photo-letters", { "font-size": Math.max(across, down) / 13 });
  showLetters();
}

function showLetters() {
  const { xs = [], ys = [] } = fittingPhoto() ?? {};
  const letters = places.map(([row, col], i) => {
    const letter = shape("text", { x: xs[col] ?? 0, y: ys[row] ?? 0 });
    letter.textContent = letterOf(i);
    return letter;
  });
  $("photo-letters").replaceChildren(...(xs.length ? letters : []));
}

/** The centres of the columns and rows that have floor: a plan often has wide margins. */
function ofFloor({ xs, ys }, { cells, cols }) {
  const [across, down] = [new Set(), new Set()];
  cells.forEach((byte, cell) => {
    if (!byte) return;
    across.add(cell % cols);
    down.add(Math.floor(cell / cols));
  });
  if (!across.size) return [xs, ys];
  return [xs.filter((_, col) => across.has(col)), ys.filter((_, row) => down.has(row))];
}

/** The left, top, right and bottom of a plan's floor and walls, as shares of its picture. */
export function floorBox() {
  const { picture, board } = state.source;
  const [xs, ys] = ofFloor(picture, board);
  const { width, height, pitch } = picture;
  const near = (at, size) => Math.max(0, (at - 2 * pitch) / size);
  const far = (at, size) => Math.min(1, (at + 2 * pitch) / size);
  return [near(xs[0], width), near(ys[0], height), far(xs.at(-1), width), far(ys.at(-1), height)];
}

/** The picture, unless there is none or the board has been resized since. */
export function fittingPhoto() {
  const picture = state.source?.picture;
  const { rows, cols } = state.board;
  return picture?.ys.length === rows && picture.xs.length === cols ? picture : null;
}

/** The answer changes colour along its way, as on the board, from a ring to a dot. */
export function drawOnPhoto({ path = [], repeats = [], unreached = [] }) {
  $("photo").classList.toggle("answered", Boolean(path.length && fittingPhoto()));
  if (!path.length || !fittingPhoto()) return;
  const { xs, ys, pitch } = fittingPhoto();
  const pointOf = (cell) => {
    const [row, col] = placeOf(state.board, cell);
    return [xs[col], ys[row]];
  };
  const stepsAcross = pitch / (xs[1] - xs[0]); // of a corridor: many, if the maze has no grid
  const points = eased(path.map(pointOf), stepsAcross > 2 ? Math.round(stepsAcross / 3) : 0);
  const dots = (cells) => cells.map((cell) => `M${pointOf(cell)}h0`).join("");
  const stride = Math.ceil(points.length / COLOURS);
  const stretch = (_, i) =>
    shape("polyline", {
      points: points.slice(i * stride, (i + 1) * stride + 1).join(" "),
      stroke: ramp((i * stride) / points.length),
    });
  $("photo-colours").replaceChildren(
    ...Array.from({ length: Math.ceil(points.length / stride) }, stretch),
  );
  set("photo-colours", { "stroke-width": thickness });
  set("photo-path", { points: points.join(" "), "stroke-width": 1.35 * thickness });
  set("photo-arrows", {
    d: state.job === "tour" ? arrows(points) : "",
    "stroke-width": thickness / 2,
  });
  set("photo-repeats", { d: dots(repeats), "stroke-width": 0.9 * pitch });
  set("photo-unreached", { d: dots(unreached), "stroke-width": pitch });
  set("photo-start", { cx: points[0][0], cy: points[0][1], "stroke-width": "1.5%" });
  set("photo-end", { d: `M${points.at(-1)}h0` });
}

/** Arrowheads halfway along some of the steps. */
function arrows(points) {
  const every = Math.max(2, Math.ceil(points.length / MOST_ARROWS));
  const heads = points.slice(1).map(([x, y], i) => {
    if (i % every) return "";
    const [fromX, fromY] = points[i];
    const scale = thickness / (Math.hypot(x - fromX, y - fromY) || 1);
    const [dx, dy] = [(x - fromX) * scale, (y - fromY) * scale];
    const [tipX, tipY] = [(x + fromX + dx) / 2, (y + fromY + dy) / 2];
    return `M${tipX - dx - dy},${tipY - dy + dx}L${tipX},${tipY}L${tipX - dx + dy},${tipY - dy - dx}`;
  });
  return heads.join("");
}

/** Each point as the mean of those within `reach`, which smooths a staircase. The ends stay. */
function eased(points, reach) {
  return points.map((_, i) => {
    const near = Math.min(reach, i, points.length - 1 - i);
    const around = points.slice(i - near, i + near + 1);
    const mean = (axis) => around.reduce((sum, point) => sum + point[axis], 0) / around.length;
    return [mean(0), mean(1)];
  });
}

addEventListener("letterchange", showLetters);
$("picture").onclick = () => {
  enlarged.is = $("picture").ariaPressed !== "true";
  enlarge(enlarged.is);
};
