// The canvas. Views hand it a scene, and it paints at most once a frame.
//
// A scene may have: `path`, the stroke, of which `drawn` cells show and `span` would use the whole
// ramp of colours; `closed`, if it returns to its start; `route`, a thin second path; `spent`,
// dead ends; `flagged`, cells at fault; `shaded`, for a checkerboard; `hinted`, a cell to go to;
// and `noted`, the cells that a hint speaks of.

import { placeOf } from "../board.js";
import { $ } from "../dom.js";
import { state } from "../store.js";
import { calm } from "../theme.js";
import { t } from "../words.js";
import { Camera } from "./camera.js";
import { paintFar } from "./far.js";
import { paintGround } from "./ground.js";
import { paintMarks } from "./marks.js";
import { readPalette } from "./palette.js";
import { paintRibbon } from "./ribbon.js";

const MOST_DETAILED_CELLS = 1500;
const MOST_ROUNDED_CELLS = 450; // square shapes are several times quicker to paint
const SMALL_CELL = 20;
const EMPTY = { path: [], route: [], spent: [], flagged: [], noted: [], hinted: null };

export const canvas = $("board");
export const camera = new Camera();
const pen = canvas.getContext("2d");

let scene = { ...EMPTY, board: state.board, drawn: 0 };
let palette = readPalette();
let cursor = null;
let growth = null;
let frame = null;

/** Show the state's board with `parts`. `grow` draws the path out, `from` a cell, in `ms`. */
export function display(parts = {}, grow = null) {
  const { board, job } = state;
  const drawn = parts.path?.length ?? 0;
  scene = { ...EMPTY, board, maze: job === "maze", drawn, span: drawn, ...parts };
  growth = grow && !calm() ? { ...grow, began: performance.now() } : null;
  camera.frame(board);
  canvas.ariaLabel = t("Board of {rows} rows and {cols} columns", board);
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
  frame = null;
  if (growth) grow();
  const { scale, sight } = camera;
  const density = canvas.width / camera.width;
  const [left, top] = camera.toBoard([0, 0]);
  pen.resetTransform();
  pen.clearRect(0, 0, canvas.width, canvas.height);
  pen.scale(scale * density, scale * density);
  pen.translate(-left, -top);
  pen.lineCap = pen.lineJoin = "round";
  const seen = (sight.right - sight.left) * (sight.bottom - sight.top);
  const view = { pen, palette, sight, scale, rounded: seen <= MOST_ROUNDED_CELLS };
  if (seen > MOST_DETAILED_CELLS) {
    paintFar(view, scene);
  } else {
    paintGround(view, scene);
    paintRibbon(view, scene);
  }
  paintMarks(view, scene, cursor);
  $("zoom").hidden = camera.zoom === 1 && scale >= SMALL_CELL;
}

function grow() {
  const share = Math.min(1, (performance.now() - growth.began) / growth.ms);
  scene = { ...scene, drawn: growth.from + (scene.path.length - growth.from) * share };
  if (share < 1) repaint();
  else growth = null;
}

new ResizeObserver(([{ contentRect }]) => {
  const { width, height } = contentRect;
  if (!width || !height) return;
  Object.assign(camera, { width, height }).zoomBy(1);
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  cancelAnimationFrame(frame);
  paint();
}).observe(canvas);

addEventListener("themechange", () => {
  palette = readPalette();
  repaint();
});
$("zoom-in").onclick = () => zoom(1.6);
$("zoom-out").onclick = () => zoom(1 / 1.6);
$("zoom-fit").onclick = () => zoom(0);
