// The recent boards, each with its undo history and its file, kept in this browser's database.
//
// All tabs share the database. A work is written only over the revision that this tab last saw. If
// another tab has changed it meanwhile, ours takes a new key, and both are kept.

import { upgraded } from "./upgrade.js";
import { notify } from "./verdict.js";
import { t } from "./words.js";

const MOST_WITH_HISTORY = 20; // older designs keep their board, and lose their file and their undo
const MOST_OTHERS = 10; // boards that were neither edited nor typed
const STORE = "works";

const works = new Map();
const seen = new WeakMap(); // from a work to its revision in the database
const unwritten = new Set();
let database = null;
let queue = Promise.resolve(); // one job at a time, so that a burst of changes makes few writes
let hasWarned = false;

export const newKey = () => `${Date.now()}${Math.random()}`;
export const shelved = (key) => works.get(key);
export const newestFirst = () => [...works.values()].sort((a, b) => b.touched - a.touched);
const hasHistory = ({ past, future }) => past.length + future.length > 0;
export const isEdited = (work) => hasHistory(work) || Boolean(work.wasEdited);
const isTyped = ({ source }) => source && !source.name && source.total === 1; // it has no file

const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Run `act` on the store, in one transaction. Gives false if the browser refuses, or is full. */
function inStore(act) {
  async function run() {
    if (!database) {
      const request = indexedDB.open("onestroke");
      request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "key" });
      database = await outcome(request);
    }
    const transaction = database.transaction(STORE, "readwrite");
    const ended = new Promise((resolve) => {
      transaction.oncomplete = transaction.onabort = ({ type }) => resolve(type === "complete");
    });
    await act(transaction.objectStore(STORE));
    return await ended;
  }
  queue = queue.then(run).catch(() => {
    database = null; // Safari drops the connection of a tab in the background
    return false;
  });
  return queue;
}

function hold(stored) {
  const work = upgraded(stored);
  works.set(work.key, work);
  seen.set(work, work.revision);
}

/** Catch up with what other tabs have stored and forgotten. */
export const loadShelf = () =>
  inStore(async (store) => {
    const all = await outcome(store.getAll());
    const keys = new Set(all.map(({ key }) => key));
    for (const [key, work] of works) if (!keys.has(key) && !unwritten.has(work)) works.delete(key);
    for (const stored of all) {
      const ours = works.get(stored.key);
      if (!unwritten.has(ours) && seen.get(ours) !== stored.revision) hold(stored);
    }
  });

export async function shelve(work) {
  works.set(work.key, Object.assign(work, { touched: Date.now() }));
  unwritten.add(work);
  // Safari's private tabs store no files, and a full disk may still have room for a board.
  const isWritten = (await write(work, (whole) => whole)) || (await write(work, withoutFile));
  if (isWritten || hasWarned || !isEdited(work)) return;
  hasWarned = true;
  notify(t("This browser is not storing your boards. Use Keep to save this one."), "unsure");
}

function withoutFile(work) {
  const bare = (snapshot) => ({ ...snapshot, source: null });
  return { ...work, now: bare(work.now), past: work.past.map(bare), future: work.future.map(bare) };
}

const write = (work, asStored) =>
  inStore(async (store) => {
    if (!unwritten.has(work)) return;
    const stored = await outcome(store.get(work.key));
    if (stored && stored.revision !== seen.get(work)) {
      hold(stored);
      work.key = newKey();
      works.set(work.key, work);
      dispatchEvent(new Event("keychange"));
    }
    const { revision } = work;
    store.transaction.addEventListener("complete", () => {
      seen.set(work, revision);
      if (work.revision === revision) unwritten.delete(work);
    });
    store.put(asStored(work));
    await makeRoom(store);
  });

/** Drop the oldest boards that were not edited, and slim the oldest that were. */
async function makeRoom(store) {
  const others = newestFirst().filter((work) => !isEdited(work) && !isTyped(work.now));
  const designs = newestFirst().filter(hasHistory);
  for (const work of [...others.slice(MOST_OTHERS), ...designs.slice(MOST_WITH_HISTORY)]) {
    const stored = await outcome(store.get(work.key));
    if (!stored) works.delete(work.key);
    else if (stored.revision !== seen.get(work)) hold(stored);
    else if (isEdited(work)) {
      const slim = withoutFile({ ...work, past: [], future: [], wasEdited: true });
      store.put(slim);
      hold(slim);
    } else {
      store.delete(work.key);
      works.delete(work.key);
    }
  }
}

/** Of every tab. */
export function forgetAll() {
  works.clear();
  unwritten.clear();
  return inStore((store) => store.clear());
}
