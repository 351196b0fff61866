// Questions to the server. An aborted one never answers, and the server stops working on it. Any
// other is put again until it is answered, so every view recovers when the server does.

import { Refusal, dismiss, notify } from "./verdict.js";
import { joined, t } from "./words.js";

const DEFAULT_SECONDS = 20; // that the server works on a question
const GRACE_SECONDS = 5;
const SLOWEST_UPLOAD = 50_000; // bytes a second
const LONGEST_WAIT = 5; // seconds between tries
const AWAY = [502, 503, 504]; // from a proxy with no server behind it, or a server that is stopping
let waiting = 0; // questions that the notice is about

export const MOST_BYTES = 16 << 20; // as in limits.py; a proxy would drop a larger body

/** POST a file as it is, or anything else as JSON, for a Blob. A refusal is thrown. */
export async function post(route, body, signal, query = {}) {
  const address = `api/${route}?${new URLSearchParams({ lang: "all", ...query })}`;
  const sent =
    body instanceof Blob ? body : new Blob([JSON.stringify(body)], { type: "application/json" });
  const seconds = (query.timeout ?? DEFAULT_SECONDS) + GRACE_SECONDS + sent.size / SLOWEST_UPLOAD;
  if (sent.size > MOST_BYTES) throw new Refusal(tooLarge());
  let isWaiting = false;
  try {
    for (let tries = 0; ; tries++) {
      const { response, content } = await tryOnce(address, sent, seconds, signal);
      const reply = response?.ok ? {} : await jsonIn(content);
      signal?.throwIfAborted();
      if (response?.ok) return content;
      const limited = response?.status === 429;
      if (response && !limited && !AWAY.includes(response.status)) {
        if (response.status === 403) await askForToken();
        throw new Refusal(reply.error ?? proxysRefusal(response), reply);
      }
      const cause = limited
        ? (reply.error ?? t("The server is busy. Try again in a moment."))
        : t("The server does not answer.");
      if (!isWaiting) waiting++;
      isWaiting = true;
      notify(joined([cause, t("The page will try again by itself.")]), "unsure");
      const wait = Number(response?.headers.get("Retry-After"));
      await pause(1000 * (wait || Math.min(2 ** tries, LONGEST_WAIT)), signal);
    }
  } finally {
    if (isWaiting && --waiting === 0) dismiss();
  }
}

const tooLarge = () =>
  t("The page takes at most {size} MB at once; the command reads larger files.", {
    size: MOST_BYTES >> 20,
  });

const proxysRefusal = ({ status }) =>
  status === 413
    ? t("The file is too large for this server.")
    : t("The server refused, with HTTP status {status}.", { status });

/** The response and its content; neither, if the server is away or frozen. */
async function tryOnce(address, body, seconds, signal) {
  const patience = new AbortController();
  const giveUp = () => patience.abort();
  const timer = setTimeout(giveUp, 1000 * seconds);
  signal?.addEventListener("abort", giveUp);
  try {
    const response = await fetch(address, { method: "POST", body, signal: patience.signal });
    return { response, content: await response.blob() };
  } catch {
    return {};
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", giveUp);
  }
}

/** Each start of the server makes a new token. Its own page asks for that, and keeps the link. */
async function askForToken() {
  const page = await fetch("./", { method: "HEAD" }).catch(() => ({}));
  if (page.status === 403) location.reload();
}

const jsonIn = (content) => new Response(content).json().catch(() => ({}));

export async function ask(route, body, signal, query) {
  const answer = JSON.parse(await (await post(route, body, signal, query)).text());
  signal?.throwIfAborted();
  return answer;
}

/** A source of signals in which each aborts the one before, so that only the newest answers. */
export function newestOnly() {
  let controller;
  return () => {
    controller?.abort();
    controller = new AbortController();
    return controller.signal;
  };
}

/** Wait, unless aborted: a burst of changes then asks only once. */
export async function pause(milliseconds, signal) {
  await new Promise((resolve) => {
    setTimeout(resolve, milliseconds);
    signal?.addEventListener("abort", resolve);
  });
  signal?.throwIfAborted();
}
