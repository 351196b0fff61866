// The page's language. Sentences are written in English, which is also their key in the catalogue.

import { recall, remember } from "./memory.js";

const preferred = navigator.languages.map((tag) => tag.slice(0, 2));
export const lang = recall("lang") ?? preferred.find((tag) => ["en", "zh"].includes(tag)) ?? "en";

const catalogue = await (await fetch(`api/messages?lang=${lang}`)).json();

/** Fill a template as `messages.py` does: `{n:move/moves}` gives "1 move" or "2 moves". */
export function t(template, values = {}) {
  const fill = (_, name, one, many) => {
    const value = values[name].toLocaleString(lang);
    return one ? `${value} ${value === "1" ? one : many}` : value;
  };
  return (catalogue[template] ?? template).replace(/\{(\w+)(?::,|:([^/}]+)\/([^}]+))?\}/g, fill);
}

export function translatePage() {
  document.documentElement.lang = lang === "zh" ? "zh-Hans" : "en";
  const texts = document.createTreeWalker(document.documentElement, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const node = texts.currentNode;
    const sentence = node.data.trim().replace(/\s+/g, " ");
    if (sentence && node.parentElement.translate) node.data = t(sentence);
  }
  for (const name of ["aria-label", "title"]) {
    for (const element of document.querySelectorAll(`[${name}]`)) {
      element.setAttribute(name, t(element.getAttribute(name)));
    }
  }
}

export function switchLanguage() {
  remember("lang", lang === "zh" ? "en" : "zh");
  location.reload();
}
