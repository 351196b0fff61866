// What the browser keeps for us. It may refuse, or be full; the page then works without.

export function recall(key, place = "localStorage") {
  try {
    return JSON.parse(window[place].getItem(key));
  } catch {
    return null;
  }
}

export function remember(key, value, place = "localStorage") {
  try {
    window[place].setItem(key, JSON.stringify(value));
  } catch {}
}
