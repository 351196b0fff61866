// Shorthands for the document.

export const $ = (id) => document.getElementById(id);

/** The value of the checked radio button of a group. */
export const chosen = (name) => document.querySelector(`[name="${name}"]:checked`).value;

export function choose(name, value) {
  document.querySelector(`[name="${name}"][value="${value}"]`).checked = true;
}

export function onChoice(name, handle) {
  for (const input of document.getElementsByName(name)) {
    input.addEventListener("change", () => handle(input.value));
  }
}

/** An element that holds `text` as text, never as markup. */
export function element(tag, text, properties = {}) {
  return Object.assign(document.createElement(tag), { textContent: text }, properties);
}
