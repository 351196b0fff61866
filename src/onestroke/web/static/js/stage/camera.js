// Which part of the board is in sight. Points are [x, y]: in cells on the board, else in pixels.

const LARGEST_CELL = 104;

export class Camera {
  width = 1;
  height = 1;
  rows = 1;
  cols = 1;
  zoom = 1;
  border = 0; // the least pixels round the whole board
  centre = [0.5, 0.5];

  /** The size of a cell at which the whole board fits. */
  get fit() {
    const margin = Math.max(Math.min(this.width, this.height) * 0.07, 2 * this.border);
    const [across, down] = [this.width - margin, this.height - margin];
    return Math.min(across / this.cols, down / this.rows, LARGEST_CELL);
  }

  get scale() {
    return this.fit * this.zoom;
  }

  /** Show a board whole, unless it has the size of the last one. */
  frame({ rows, cols }) {
    if (rows === this.rows && cols === this.cols) return;
    Object.assign(this, { rows, cols });
    this.zoomBy(0);
  }

  toBoard([x, y]) {
    const { centre, scale } = this;
    return [centre[0] + (x - this.width / 2) / scale, centre[1] + (y - this.height / 2) / scale];
  }

  /** The rows and columns in sight; `bottom` and `right` lie just outside. */
  get sight() {
    const [left, top] = this.toBoard([0, 0]).map((edge) => Math.max(0, Math.floor(edge) - 1));
    const [right, bottom] = this.toBoard([this.width, this.height]).map(Math.ceil);
    return {
      left,
      top,
      right: Math.min(right + 1, this.cols),
      bottom: Math.min(bottom + 1, this.rows),
    };
  }

  panBy(dx, dy) {
    this.#centreOn(this.centre[0] - dx / this.scale, this.centre[1] - dy / this.scale);
  }

  /** Zoom so that what lies under `pivot` stays there. */
  zoomBy(factor, pivot = [this.width / 2, this.height / 2]) {
    const before = this.toBoard(pivot);
    this.zoom = clamp(this.zoom * factor, 1, LARGEST_CELL / this.fit);
    const after = this.toBoard(pivot);
    this.#centreOn(this.centre[0] + before[0] - after[0], this.centre[1] + before[1] - after[1]);
  }

  /** Pan as little as brings a point, and the cells round it, into sight. */
  reveal([x, y]) {
    const [across, down] = this.#reach(1.5);
    const [cx, cy] = this.centre;
    this.#centreOn(clamp(cx, x - across, x + across), clamp(cy, y - down, y + down));
  }

  #reach(margin) {
    return [this.width, this.height].map((size) => Math.max(0, size / 2 / this.scale - margin));
  }

  #centreOn(x, y) {
    const [across, down] = this.#reach(this.zoom > 1 ? 24 / this.scale : 0);
    const within = (at, reach, size) =>
      2 * reach >= size ? size / 2 : clamp(at, reach, size - reach);
    this.centre = [within(x, across, this.cols), within(y, down, this.rows)];
  }
}

const clamp = (value, low, high) => Math.max(low, Math.min(value, high));
