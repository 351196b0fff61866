// What the page says: the card beside the board, passing notices, and words for screen readers.

import { $, element, write } from "./dom.js";
import { lettered } from "./letters.js";
import { wordsOf } from "./words.js";

const NOTICE_MS = { good: 2500, bad: 8000 };
let fading;
const sentences = { text: "", notes: [] };

/** A failure with a phrase for people, and the rest of the server's reply if it came from there. */
export class Refusal extends Error {
  constructor(phrase, reply = {}) {
    super(wordsOf(phrase));
    Object.assign(this, { phrase, reply });
  }
}

/** `tone` is "plain", "busy", "good", "bad" or "unsure". `facts` are short labels. */
export function say(tone, title, text = "", facts = []) {
  $("verdict").dataset.tone = tone;
  for (const icon of $("verdict-icon").children) {
    icon.toggleAttribute("hidden", icon.dataset.tone !== tone); // a new `href` needs the server
  }
  write($("verdict-title"), title);
  writeSentences({ text });
  $("verdict-facts").replaceChildren(...facts.filter(Boolean).map((fact) => element("li", fact)));
}

/** Buttons under the verdict, each `[label, action]`. */
export function offer(offers) {
  const button = ([text, onclick]) => element("button", text, { onclick });
  $("offers").replaceChildren(...offers.filter(Boolean).map(button));
}

/** Notes under the verdict. Each is a phrase or, to be a button, `[phrase, action]`. */
export function showNotes(notes) {
  const given = notes.filter(Boolean).map((note) => [note].flat());
  const item = ([, onclick]) => element(onclick ? "button" : "p", "", { onclick });
  $("notes").replaceChildren(...given.map(item));
  writeSentences({ notes: given.map(([text]) => text) });
}

/** The verdict and the notes are lettered as one, so that a cell has one letter. */
function writeSentences(changes) {
  const { text, notes } = Object.assign(sentences, changes);
  const nodes = [$("verdict-text"), ...$("notes").children];
  for (const [i, phrase] of lettered([text, ...notes]).entries()) write(nodes[i], phrase);
}

/** Show a notice for long enough to read it or, if its tone is "unsure", until it is dismissed. */
export function notify(text, tone = "good") {
  const notice = $("notice");
  (document.querySelector("dialog[open]") ?? $("report")).append(notice);
  Object.assign(write(notice, text), { hidden: false }).dataset.tone = tone;
  notice.scrollIntoView({ block: "nearest" });
  clearTimeout(fading);
  if (tone in NOTICE_MS) fading = setTimeout(dismiss, NOTICE_MS[tone]);
}

export function dismiss() {
  $("notice").hidden = true;
}

export function announce(text) {
  write($("announcer"), text);
}

/** Run `work`, and pass any failure to `complain`, but for its being overtaken by newer work. */
export async function attempt(work, complain = (text) => notify(text, "bad")) {
  try {
    await work();
  } catch (error) {
    if (error.name === "AbortError") return;
    if (!(error instanceof Refusal)) console.error(error); // a fault of ours
    complain(error.phrase ?? error.message, error.reply ?? {});
  }
}
