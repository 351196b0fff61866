// What the painters share. The pen's unit is one cell.

export const centreOf = ({ cols }, cell) => [(cell % cols) + 0.5, Math.floor(cell / cols) + 0.5];

export const squareAt = (x, y) => ((x + y) % 2 ? "light" : "dark");

export function inSight({ left, top, right, bottom }, [x, y]) {
  return x >= left && x <= right && y >= top && y <= bottom;
}

export function disc(pen, [x, y], radius, colour) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fillStyle = colour;
  pen.fill();
}

export function outline(pen, width, colour) {
  pen.lineWidth = width;
  pen.strokeStyle = colour;
  pen.stroke();
}

/** The places in `cells`, below `count`, of those in sight. A long stroke is mostly out of it. */
export function placesInSight({ left, top, right, bottom }, { cols }, cells, count = cells.length) {
  const places = [];
  for (let i = 0; i < count; i++) {
    if (cells[i] < top * cols || cells[i] >= bottom * cols) continue;
    const x = cells[i] % cols;
    if (x >= left && x < right) places.push(i);
  }
  return places;
}

export function line(pen, fromX, fromY, x, y) {
  pen.moveTo(fromX, fromY);
  pen.lineTo(x, y);
}

/** Where the stroke has got to, between two cells while it grows, and which way it is heading. */
export function headOf({ board, path, drawn }) {
  const last = Math.ceil(drawn) - 1;
  const [x, y] = centreOf(board, path[last]);
  const [fromX, fromY] = centreOf(board, path[Math.max(0, last - 1)]);
  const heading = [x - fromX, y - fromY];
  const short = last + 1 - drawn;
  return { point: [x - heading[0] * short, y - heading[1] * short], heading };
}
