// The board has no axes, so a sentence calls its cells A, B and so on, and the board shows which.

import { phraseOf, wordsOf } from "./words.js";

const PLACE = /\B'[^']*'|\((\d+), (\d+)\)/g; // what is quoted is the user's own text
const ALPHABET = 26;

/** The `[row, col]` of each letter. "letterchange" is sent when they change. */
export let places = [];

/** A to Z, then A2 to Z2, and so on. */
export function letterOf(index) {
  const round = Math.floor(index / ALPHABET);
  return String.fromCharCode(65 + (index % ALPHABET)) + (round ? round + 1 : "");
}

/** Mark a phrase whose coordinates are not those of the board on show. */
export const unlettered = (phrase) => ({
  ...phraseOf((language) => wordsOf(phrase, language)),
  isUnlettered: true,
});

/** All that is being said, with letters in place of coordinates. */
export function lettered(phrases) {
  const found = [];
  function letter(whole, row, col) {
    if (row === undefined) return whole;
    const known = found.findIndex((place) => `${place}` === `${row},${col}`);
    return letterOf(known < 0 ? found.push([Number(row), Number(col)]) - 1 : known);
  }
  const said = phrases.map((phrase) =>
    phrase && !phrase.isUnlettered
      ? phraseOf((language) => wordsOf(phrase, language).replace(PLACE, letter))
      : phrase,
  );
  if (`${found}` !== `${places}`) {
    places = found;
    dispatchEvent(new Event("letterchange"));
  }
  return said;
}
