// The user's own picture, beside the board that was read from it, with the answer drawn on top.

import { placeOf } from "./board.js";
import { $ } from "./dom.js";
import { state } from "./store.js";

export function showPhoto(wanted) {
  const picture = wanted && state.source?.picture;
  $("photo").toggleAttribute("hidden", !picture);
  if (!picture) return;
  const { image, width, height, xs, ys, pitch } = picture;
  const around = (centres, size) => {
    const from = Math.max(0, centres[0] - pitch);
    return [from, Math.min(size, centres.at(-1) + pitch) - from];
  };
  const [[x, across], [y, down]] = [around(xs, width), around(ys, height)];
  const set = (id, attributes) => {
    for (const [name, value] of Object.entries(attributes)) $(id).setAttribute(name, value);
  };
  set("photo", { viewBox: [x, y, across, down].join(" ") });
  set("photo-frame", { x, y, width: across, height: down, rx: across / 24 });
  set("photo-image", { href: image, width, height });
  set("photo-path", { points: "", "stroke-width": Math.max(pitch / 5, across / 200) });
}

/** The picture, unless there is none or the board has been resized since. */
export function fittingPhoto() {
  const picture = state.source?.picture;
  const { rows, cols } = state.board;
  return picture?.ys.length === rows && picture.xs.length === cols ? picture : null;
}

export function drawOnPhoto(path) {
  if (!fittingPhoto()) return;
  const { xs, ys } = fittingPhoto();
  const places = path.map((cell) => placeOf(state.board, cell));
  $("photo-path").setAttribute("points", places.map(([row, col]) => [xs[col], ys[row]]).join(" "));
}
