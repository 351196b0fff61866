// Light or dark: the system's choice, until the user makes another.

import { recall, remember } from "./memory.js";

const root = document.documentElement;
const system = matchMedia("(prefers-color-scheme: dark)");
const systemTheme = () => (system.matches ? "dark" : "light");

function apply(theme = recall("theme") ?? systemTheme()) {
  root.dataset.theme = theme;
  dispatchEvent(new Event("themechange"));
}

export function switchTheme() {
  const theme = root.dataset.theme === "dark" ? "light" : "dark";
  remember("theme", theme === systemTheme() ? null : theme);
  apply(theme);
}

export const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

system.addEventListener("change", () => apply());
apply();
