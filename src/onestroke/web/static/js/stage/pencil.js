// What a hint pencils in: the move that lost, the links that are forced, and those ruled out.

import { ramp } from "./palette.js";
import { centreOf, line, outline } from "./shapes.js";

const LINK = 0.6; // the place on the ramp whose purple differs most from a wall

export function paintPencil({ pen, palette }, { board, wrongMove, forced, ruledOut }) {
  function strokes(pairs, trace, width, colour) {
    pen.beginPath();
    for (const [a, b] of pairs) trace(...centreOf(board, a), ...centreOf(board, b));
    outline(pen, width + 0.06, "#fff");
    outline(pen, width, colour);
  }
  const join = (...ends) => line(pen, ...ends);
  function cross(fromX, fromY, toX, toY) {
    const [x, y] = [(fromX + toX) / 2, (fromY + toY) / 2];
    for (const arm of [-0.1, 0.1]) line(pen, x - 0.1, y - arm, x + 0.1, y + arm);
  }
  if (wrongMove.length) strokes([wrongMove], join, 0.42, palette.bad);
  strokes(forced, join, 0.1, ramp(LINK));
  strokes(ruledOut, cross, 0.07, palette.bad);
}
