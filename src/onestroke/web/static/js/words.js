// The page's language. Sentences are written in English, which is also their key in the catalogue.
//
// A phrase is a sentence in every language at once, `{en, zh}`, and the server sends such too. What
// shows a phrase remembers it, so a change of language asks nothing of the views or the server.

import { recall, remember } from "./memory.js";

const TAGS = { en: "en", zh: "zh-Hans" };
const preferred = navigator.languages.map((tag) => tag.slice(0, 2));
export let lang = recall("lang") ?? preferred.find((tag) => tag in TAGS) ?? "en";

const RETRY_MS = 3000;
let chinese = {};
const shown = new WeakMap(); // from a text or an attribute of the document to its phrase

/** A phrase in one language. Plain text, such as a file's name, is the same in all. */
export const wordsOf = (phrase, language = lang) => phrase[language] ?? phrase;

/** The Chinese is written when it is wanted, as the catalogue may come late. */
export const phraseOf = (write) => ({
  en: write("en"),
  get zh() {
    return write("zh");
  },
});

/** Fill a template as `messages.py` does: `{n:move/moves}` gives "1 move" or "2 moves". */
export function t(template, values = {}) {
  return phraseOf((language) => {
    const fill = (_, name, one, many) => {
      const value = wordsOf(values[name], language).toLocaleString(language);
      return one ? `${value} ${value === "1" ? one : many}` : value;
    };
    const said = (language === "zh" && chinese[template]) || template;
    return said.replace(/\{(\w+)(?::,|:([^/}]+)\/([^}]+))?\}/g, fill);
  });
}

export function joined(phrases, glue = { en: " ", zh: "" }) {
  const given = phrases.filter(Boolean);
  return phraseOf((language) =>
    given.map((phrase) => wordsOf(phrase, language)).join(wordsOf(glue, language)),
  );
}

/** Have a text or an attribute say `phrase`, now and after a change of language. */
export function bind(node, phrase) {
  shown.set(node, phrase);
  node.nodeValue = wordsOf(phrase);
  return node;
}

function* wordedNodes() {
  const texts = document.createTreeWalker(document.documentElement, NodeFilter.SHOW_TEXT);
  while (texts.nextNode())
    if (!texts.currentNode.parentElement.closest("[translate=no]")) yield texts.currentNode;
  for (const { attributes } of document.querySelectorAll("[aria-label]")) {
    yield attributes["aria-label"];
  }
}

export function translatePage() {
  document.documentElement.lang = TAGS[lang];
  for (const node of wordedNodes()) {
    const sentence = node.nodeValue.trim().replace(/\s+/g, " ");
    if (sentence) bind(node, shown.get(node) ?? t(sentence));
  }
}

function retranslate() {
  translatePage();
  dispatchEvent(new Event("languagechange"));
}

export function switchLanguage() {
  lang = lang === "zh" ? "en" : "zh";
  remember("lang", lang);
  retranslate();
}

/** Settles after one try. If that fails, the page starts in English and tries on. */
export async function loadChinese() {
  const response = await fetch("api/messages?lang=zh").catch(() => null);
  const found = response?.ok && (await response.json().catch(() => null));
  if (!found) return void setTimeout(loadChinese, RETRY_MS);
  chinese = found;
  retranslate();
}
