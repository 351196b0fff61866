// The stroke from close by, as a ribbon that changes colour along its way, and the thin route.

import { ramp } from "./palette.js";
import { centreOf, headOf, inSight, outline, trace } from "./shapes.js";

const MOST_RUNS = 300;

export function paintRibbon(view, scene) {
  const { board, path, drawn, closed, route } = scene;
  const centres = (cells) => Array.from(cells, (cell) => centreOf(board, cell));
  if (drawn >= 1) {
    const points = [...centres(path.slice(0, Math.ceil(drawn) - 1)), headOf(scene).point];
    if (closed && drawn === path.length) points.push(points[0]);
    paintRuns(view, points, scene.span);
    if (view.scale >= 20) paintArrows(view, points);
  }
  trace(view, centres(route));
  view.pen.setLineDash([0, 0.25]);
  outline(view.pen, Math.max(0.08, 3.5 / view.scale), `${view.palette.route}b0`);
  view.pen.setLineDash([]);
}

function paintRuns(view, points, span) {
  const length = Math.ceil(points.length / MOST_RUNS);
  for (let first = 0; first < points.length - 1; first += length) {
    const run = points.slice(first, first + length + 1);
    const colour = view.pen.createLinearGradient(...run[0], ...run.at(-1));
    colour.addColorStop(0, ramp(first / span));
    colour.addColorStop(1, ramp((first + length) / span));
    trace(view, run);
    outline(view.pen, 0.46, length === 1 ? colour : ramp(first / span));
  }
}

function paintArrows({ pen, sight }, points) {
  pen.beginPath();
  for (let i = 1; i < points.length - 1; i += 2) {
    if (!inSight(sight, points[i])) continue;
    const [[fromX, fromY], [toX, toY]] = [points[i - 1], points[i]];
    const [x, y] = [(fromX + toX) / 2, (fromY + toY) / 2];
    const [dx, dy] = [(toX - fromX) * 0.04, (toY - fromY) * 0.04];
    pen.moveTo(x - dx - 2 * dy, y - dy - 2 * dx);
    pen.lineTo(x + dx, y + dy);
    pen.lineTo(x - dx + 2 * dy, y - dy + 2 * dx);
  }
  outline(pen, 0.045, "#ffffffb0");
}
