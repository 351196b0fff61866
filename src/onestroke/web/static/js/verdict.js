// What the page says: the card beside the board, passing notices, and words for screen readers.

import { $, element } from "./dom.js";

let fading;

/** `tone` is "plain", "busy", "good", "bad" or "unsure". `facts` are short labels. */
export function say(tone, title, text = "", facts = []) {
  $("verdict").dataset.tone = tone;
  $("verdict-icon").setAttribute("href", `icons.svg#${tone}`);
  $("verdict-title").textContent = title;
  $("verdict-text").textContent = text;
  $("verdict-facts").replaceChildren(...facts.filter(Boolean).map((fact) => element("li", fact)));
}

/** Show a notice for long enough to read it. */
export function notify(text, tone = "good") {
  const notice = $("notice");
  (document.querySelector("dialog[open]") ?? document.body).append(notice);
  Object.assign(notice, { textContent: text, hidden: false }).dataset.tone = tone;
  clearTimeout(fading);
  fading = setTimeout(dismiss, tone === "good" ? 2500 : 15000);
}

export function dismiss() {
  $("notice").hidden = true;
}

export function announce(text) {
  $("announcer").textContent = text;
}

/** Run `work`, and pass any failure to `complain`, but for its being overtaken by newer work. */
export async function attempt(work, complain = (text) => notify(text, "bad")) {
  try {
    await work();
  } catch (error) {
    if (error.name === "AbortError") return;
    if (error.name !== "Error") reportError(error); // a fault of ours, not a sentence for people
    complain(error.message);
  }
}
