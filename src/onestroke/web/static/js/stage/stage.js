// The canvas. Views hand it a scene, and it paints at most once a frame.
//
// A scene may have: `path`, the stroke, of which `drawn` cells show and `span` would use the whole
// ramp of colours; `closed`, if it returns to its start; `route`, a thin second path; `spent`,
// dead ends; `frontier`, the cells that a search has yet to expand; `flagged`, cells at fault;
// `shaded`, for a checkerboard; `crossed`, if the flagged cells end two stretches that must cross;
// `hinted`, a cell to go to; `noted` and `notedWalls`, to light; `repeats`, cells that a tour passes
// again; `unreached`, those that it leaves out; and `twin`, a second scene to stand beside it, each
// under its `caption`. A scene with `paint(view)` paints itself.
//
// A hint adds its `wrongMove`, cells `atRisk`, and pairs of cells that are `forced` or `ruledOut`.
// A lesson is `ruled` with coordinates, numbers the cells `visited`, and frames the `current` one.

import { placeOf } from "../board.js";
import { $, element, label } from "../dom.js";
import { places } from "../letters.js";
import { state } from "../store.js";
import { calm } from "../theme.js";
import { t, wordsOf } from "../words.js";
import { Camera } from "./camera.js";
import { paintFar } from "./far.js";
import { RULER, isNumbered, paintRulers, paintVisits } from "./figures.js";
import { paintGround } from "./ground.js";
import { paintMarks } from "./marks.js";
import { readPalette } from "./palette.js";
import { paintPencil } from "./pencil.js";
import { paintRibbon } from "./ribbon.js";

const MOST_DETAILED_CELLS = 1500;
const MOST_ROUNDED_CELLS = 450; // square shapes are several times quicker to paint
const SMALL_CELL = 20;
const CAPTION_HEIGHT = 22;
const MINIATURE = 168; // pixels a side
const LISTS = `path route spent frontier flagged noted notedWalls repeats unreached
  wrongMove atRisk forced ruledOut visited`.split(/\s+/);
const EMPTY = Object.fromEntries(LISTS.map((name) => [name, []]));

export const canvas = $("board");
export const camera = new Camera();

let scene = sceneOf({});
let size = [1, 1];
let palette = readPalette();
let cursor = null;
let growth = null;
let frame = null;

function sceneOf(parts) {
  const { board, job } = state;
  const drawn = parts.path?.length ?? 0;
  const twin = parts.twin && sceneOf(parts.twin);
  return { ...EMPTY, board, maze: job === "maze", drawn, span: drawn, ...parts, twin };
}

/** Show the state's board with `parts`. `grow` draws the path out, `from` a cell, in `ms`. */
export function display(parts = {}, grow = null) {
  scene = sceneOf(parts);
  growth = grow && !calm() ? { ...grow, began: performance.now() } : null;
  camera.frame(scene.board);
  label(canvas, t("Board of {rows} rows and {cols} columns", scene.board));
  repaint();
}

/** Bring a cell into sight and, if asked, put the keyboard's cursor on it. */
export function pointAt(cell, withCursor = false) {
  cursor = withCursor ? cell : null;
  if (cell !== null) {
    const [row, col] = placeOf(scene.board, cell);
    camera.reveal([col + 0.5, row + 0.5]);
  }
  repaint();
}

export function zoom(factor, pivot) {
  camera.zoomBy(factor, pivot);
  repaint();
}

export function repaint() {
  frame ??= requestAnimationFrame(paint);
}

function paint() {
  const pen = canvas.getContext("2d");
  frame = null;
  if (growth) grow();
  const corners = layOut();
  const density = canvas.width / size[0];
  pen.resetTransform();
  pen.clearRect(0, 0, canvas.width, canvas.height);
  corners.forEach((corner, i) => {
    pen.save();
    pen.scale(density, density);
    pen.translate(...corner);
    paintScene(pen, camera, i ? scene.twin : scene, { cursor, places });
    pen.restore();
  });
  $("zoom").hidden = !canvas.offsetWidth || (camera.zoom === 1 && camera.scale >= SMALL_CELL);
}

/** Fit the camera to the canvas or, for twins, to half of it. Gives each one's corner. */
function layOut() {
  let [width, height] = size;
  let corners = [[0, 0]];
  if (scene.twin) {
    const fit = (across, down) =>
      Math.min(across / camera.cols, (down - CAPTION_HEIGHT) / camera.rows);
    const isWide = fit(width / 2, height) > fit(width, height / 2);
    if (isWide) width /= 2;
    else height /= 2;
    const second = isWide ? [width, 0] : [0, height];
    corners = [[0, 0], second].map(([x, y]) => [x, y + CAPTION_HEIGHT]);
    height -= CAPTION_HEIGHT;
  }
  Object.assign(camera, { width, height, border: scene.ruled ? RULER : 0 }).zoomBy(1);
  return corners;
}

/** A canvas of its own, with a whole board on it. */
export function miniature(parts) {
  const sides = { width: MINIATURE, height: MINIATURE };
  const [small, lens] = [element("canvas", "", sides), Object.assign(new Camera(), sides)];
  lens.frame(parts.board);
  paintScene(small.getContext("2d"), lens, sceneOf(parts), { cursor: null, places: [] });
  return small;
}

function paintScene(pen, camera, shown, pointers) {
  const { scale, sight, width, height } = camera;
  const [left, top] = camera.toBoard([0, 0]);
  if (shown.caption) {
    Object.assign(pen, { font: "700 14px system-ui", textAlign: "center", fillStyle: palette.ink });
    pen.fillText(wordsOf(shown.caption), width / 2, Math.max(0, -top * scale) - 7, width - 12);
  }
  pen.beginPath();
  pen.rect(0, 0, width, height);
  pen.clip();
  pen.scale(scale, scale);
  pen.translate(-left, -top);
  pen.lineCap = pen.lineJoin = "round";
  const seen = (sight.right - sight.left) * (sight.bottom - sight.top);
  const view = { pen, palette, sight, scale, rounded: seen <= MOST_ROUNDED_CELLS };
  if (shown.paint) return shown.paint(view);
  if (seen > MOST_DETAILED_CELLS) {
    paintFar(view, shown);
  } else {
    paintGround(view, shown);
    paintRibbon(view, shown);
  }
  paintPencil(view, shown);
  paintMarks(view, shown, pointers);
  if (isNumbered(view, shown)) paintVisits(view, shown);
  if (shown.ruled) paintRulers(view, shown, [left, top]);
}

function grow() {
  const share = Math.min(1, (performance.now() - growth.began) / growth.ms);
  scene = { ...scene, drawn: growth.from + (scene.path.length - growth.from) * share };
  if (share < 1) repaint();
  else growth = null;
}

new ResizeObserver(([{ contentRect }]) => {
  const { width, height } = contentRect;
  if (!width || !height) return repaint();
  size = [width, height];
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  cancelAnimationFrame(frame);
  paint();
}).observe(canvas);

addEventListener("themechange", () => {
  palette = readPalette();
  repaint();
});
addEventListener("languagechange", repaint);
addEventListener("letterchange", repaint);
$("zoom-in").onclick = () => zoom(1.6);
$("zoom-out").onclick = () => zoom(1 / 1.6);
$("zoom-fit").onclick = () => zoom(0);
