// Keep: a sheet over any view, with the link to it and its downloads.

import { answer, answerRoute, wholeJson } from "../answers.js";
import { post } from "../api.js";
import { $, choose, chosen, element, write } from "../dom.js";
import { encode } from "../link.js";
import { fittingPhoto } from "../photo.js";
import { state } from "../store.js";
import { Refusal, attempt, notify } from "../verdict.js";
import { joined, lang, t } from "../words.js";
import { isSweeping, sweepFile } from "./sweep.js";
import { watched } from "./watch.js";

const TYPES = {
  png: "image/png",
  svg: "image/svg",
  gif: "image/gif",
  json: "application/json",
  csv: "text/csv",
  yaml: "application/yaml",
  pdf: "application/pdf",
};
const MOST_SHOWN_TEXT = 200_000; // bytes

export function openKeep() {
  const fragment = encode(state);
  $("link").value = fragment ? new URL(fragment, location) : "";
  $("copy").disabled = !fragment;
  const about = fragment
    ? t("The link holds the whole board, and opens wherever onestroke is running.")
    : t("This board is too large for a link. Download it as JSON.");
  write($("about-link"), about);
  const showsAnswer = state.view === "watch" || (state.view === "solve" && !state.answerHidden);
  choose("content", showsAnswer ? "answer" : "board");
  write($("keep-title"), isSweeping() ? t("Keep this path") : t("Keep this board"));
  for (const part of $("keep").querySelectorAll("[data-keeps]")) {
    part.hidden = part.dataset.keeps !== (isSweeping() ? "path" : "board");
  }
  $("lessons").hidden = state.view !== "watch" || state.job !== "maze";
  showKept([]);
  $("keep").showModal();
}

function copy() {
  $("link").select();
  // The newer clipboard interface is withheld over plain HTTP, which is what a phone has.
  if (document.execCommand("copy")) notify(t("Link copied"));
}

/** Gives a file or, for a race, two. Downloads run side by side, and outlast the sheet. */
async function download(format) {
  const { board, job, view, order, seed } = state;
  const question = { board: wholeJson(), format, job, order, seed: seed ?? 0, lang };
  const stem = (board.id ?? "board").replace(/\.\w{1,5}$/, "").slice(0, 80);
  if (isSweeping()) return handOver(await sweepFile(format), `${stem}-path`, format);
  if (format === "slides" || format === "worksheet") {
    const lesson = { format: "pdf", answer: watched(), trace: format === "slides" };
    return save({ ...question, ...lesson }, `${stem}-${format}`);
  }
  if (chosen("content") === "board" && format !== "gif") return save(question, stem);
  const picture = format === "json" ? null : fittingPhoto();
  const asked = { ...question, picture, answer: view === "watch" ? watched() : answerRoute() };
  if (view === "watch") {
    const sides = new Set([watched(), job === "maze" && state.rival].filter(Boolean));
    const saved = [...sides].map((side) => save({ ...asked, answer: side }, `${stem}-${side}`));
    return Promise.all(saved);
  }
  const { status } = await answer().catch((error) => error.reply ?? Promise.reject(error));
  if (status === "solved") return save(asked, `${stem}-answer`);
  const isProven = status === "unsolvable";
  const still = { format: format === "gif" ? "png" : format }; // there is nothing to animate
  const file = await (isProven
    ? save({ ...asked, ...still }, `${stem}-unsolvable`)
    : save({ ...question, ...still }, stem));
  const held = isProven ? t("The file shows why.") : t("The file holds only the board.");
  notify(joined([t("This board has no answer to show."), held]), "unsure");
  return file;
}

const save = async (question, stem) =>
  handOver(await post("export", question), stem, question.format);

async function handOver(file, stem, format) {
  if (!file.type.startsWith(TYPES[format])) {
    throw new Refusal(JSON.parse(await file.text()).message);
  }
  const href = URL.createObjectURL(file);
  element("a", "", { href, download: `${stem}.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return new File([file], `${stem}.${format}`, { type: file.type });
}

/** The browsers inside WeChat and other apps ignore a download, and a page cannot tell. */
async function showKept(files) {
  const shown = (await Promise.all(files.map(preview))).filter(Boolean);
  const isPicture = files[0]?.type.startsWith("image/");
  const advice = isPicture
    ? t("No download? Press and hold the picture to save it.")
    : t("No download? Copy this text.");
  $("kept-files").replaceChildren(...shown);
  write($("about-kept"), shown.length ? advice : "");
  $("share").hidden = !navigator.canShare?.({ files });
  $("share").onclick = () => attempt(() => navigator.share({ files }));
  $("kept").hidden = !files.length;
  $("kept").scrollIntoView({ block: "nearest" });
}

/** Those browsers can save a picture only from a `data:` address. */
async function preview(file) {
  if (file.type === TYPES.pdf) return null;
  if (!file.type.startsWith("image/")) {
    const field = {
      readOnly: true,
      ariaLabel: file.name,
      onfocus: ({ target }) => target.select(),
    };
    return file.size <= MOST_SHOWN_TEXT && element("textarea", await file.text(), field);
  }
  const reader = new FileReader();
  reader.readAsDataURL(file);
  await new Promise((resolve) => reader.addEventListener("loadend", resolve));
  return element("img", "", { src: reader.result, alt: file.name });
}

$("copy").onclick = copy;
$("link").onfocus = () => $("link").select();
for (const button of document.querySelectorAll("#formats button, #lessons button")) {
  button.onclick = async () => {
    button.ariaBusy = true;
    await attempt(async () => showKept([await download(button.value)].flat()));
    button.ariaBusy = false;
  };
}
