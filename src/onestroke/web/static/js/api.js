// Questions to the server. An aborted one never answers, and the server stops working on it.

import { lang, t } from "./words.js";

/** POST a file as it is, or anything else as JSON. A refusal is thrown, with its sentence. */
export async function post(route, body, signal, query = {}) {
  const isFile = body instanceof Blob;
  const response = await fetch(`api/${route}?${new URLSearchParams({ lang, ...query })}`, {
    method: "POST",
    headers: { "Content-Type": isFile ? "application/octet-stream" : "application/json" },
    body: isFile ? body : JSON.stringify(body),
    signal,
  }).catch(() => {
    signal?.throwIfAborted();
    throw new Error(t("The server does not answer. Is onestroke serve still running?"));
  });
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({ error: response.statusText }));
  signal?.throwIfAborted();
  throw new Error(error);
}

export async function ask(route, body, signal, query) {
  const answer = await (await post(route, body, signal, query)).json();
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
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}
