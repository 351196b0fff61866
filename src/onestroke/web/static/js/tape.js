// A search as a tape of steps that can be wound to any place.
// A step is a cell to enter, BACK to leave a dead end, or AGAIN to begin a new attempt.

import { beside, cellAt, pathOf } from "./board.js";

const BACK = -1;
const AGAIN = -2;

export function searchTape(board, { start, steps }) {
  const trail = [cellAt(board, start)];
  const tape = [...trail];
  for (const step of steps) {
    if (step === "<") trail.pop();
    else trail.push(beside(board, trail.at(-1), step));
    tape.push(step === "<" ? BACK : trail.at(-1));
  }
  return tape;
}

export function attemptsTape(board, { attempts }) {
  const walks = attempts.map(({ start, moves }) => pathOf(board, cellAt(board, start), moves));
  return walks.flatMap((walk) => [AGAIN, ...walk]).slice(1);
}

/** The most cells that the trail ever has. */
export function depthOf(tape) {
  let [depth, most] = [0, 0];
  for (const step of tape) most = Math.max(most, (depth += step === BACK ? -1 : 1));
  return most;
}

/** How things stand after the step numbered `last`, from 0. */
export function wind(tape, last) {
  const moment = { path: [], spent: [], attempt: 1 };
  for (let at = 0; at <= last; at++) {
    if (tape[at] === BACK) moment.spent.push(moment.path.pop());
    else if (tape[at] !== AGAIN) moment.path.push(tape[at]);
    else Object.assign(moment, { path: [], attempt: moment.attempt + 1 });
  }
  return moment;
}
