// Fingers, mouse and wheel on the canvas.
//
// A view's `press(spot)` may return a gesture, `{drag(spot), release(), cancel()}`, which then has
// the pointer. Otherwise a drag pans and a short press goes to `tap(cell)` or `tapPoint(point)`.
// Two fingers always pan and zoom.
// A spot is `{cell, x, y, point}`, where x and y say where in the cell, from -0.5 to 0.5,
// and the point where on the board.

import { cellAt } from "../board.js";
import { state } from "../store.js";
import { camera, canvas, pointAt, repaint, zoom } from "./stage.js";

const TAP_SLOP = 8; // pixels

export function listenToPointer(view) {
  const pointers = new Map();
  let gesture = null;
  let tapAt = null;

  canvas.onpointerdown = (event) => {
    const point = pointOf(event);
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, point);
    pointAt(null);
    gesture?.cancel();
    const spot = pointers.size === 1 && event.button === 0 && spotAt(point);
    gesture = (spot && view().press?.(spot)) || null;
    tapAt = spot && !gesture ? point : null;
  };

  canvas.onpointermove = (event) => {
    const [from, to] = [pointers.get(event.pointerId), pointOf(event)];
    if (!from || (tapAt && distance(tapAt, to) < TAP_SLOP)) return;
    tapAt = null;
    pointers.set(event.pointerId, to);
    if (gesture) {
      for (const spot of spotsBetween(from, to)) gesture.drag(spot);
      return;
    }
    const other = [...pointers.values()].find((point) => point !== to);
    if (other)
      camera.zoomBy(distance(to, other) / (distance(from, other) || 1), middle(from, other));
    camera.panBy((to[0] - from[0]) / pointers.size, (to[1] - from[1]) / pointers.size);
    repaint();
  };

  canvas.onpointerup = canvas.onpointercancel = (event) => {
    pointers.delete(event.pointerId);
    const tapped = tapAt && event.type === "pointerup" && spotAt(tapAt);
    if (tapped) view().tap?.(tapped.cell);
    if (tapped) view().tapPoint?.(tapped.point);
    if (event.type === "pointerup") gesture?.release?.();
    else gesture?.cancel();
    gesture = tapAt = null;
  };

  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.onwheel = (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    zoom(Math.exp(-pixels / (event.ctrlKey ? 100 : 400)), pointOf(event));
  };
}

const pointOf = (event) => [event.offsetX, event.offsetY];
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const middle = (a, b, share = 0.5) => a.map((from, axis) => from + (b[axis] - from) * share);

function spotAt(point) {
  const [x, y] = camera.toBoard(point);
  const cell = cellAt(state.board, [Math.floor(y), Math.floor(x)]);
  return cell === null ? null : { cell, x: (x % 1) - 0.5, y: (y % 1) - 0.5, point: [x, y] };
}

/** Spots all along a move, so that a fast finger skips no cell. */
function spotsBetween(from, to) {
  const length = Math.ceil((4 * distance(from, to)) / camera.scale);
  const spots = Array.from({ length }, (_, i) => spotAt(middle(from, to, (i + 1) / length)));
  return spots.filter(Boolean);
}
