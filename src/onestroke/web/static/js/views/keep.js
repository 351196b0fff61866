// Keep: a sheet over any view, with the link to it and its downloads.

import { answerRoute } from "../answers.js";
import { newestOnly, post } from "../api.js";
import { toJson } from "../board.js";
import { $, choose, chosen, element } from "../dom.js";
import { fittingPhoto } from "../photo.js";
import { note, state, watched } from "../store.js";
import { attempt, notify } from "../verdict.js";
import { t } from "../words.js";

const nextSignal = newestOnly();

function open() {
  note({});
  $("link").value = location.href;
  choose("content", state.view === "solve" || state.view === "watch" ? "answer" : "board");
  $("keep").showModal();
}

function copy() {
  $("link").select();
  // The newer clipboard interface is withheld over plain HTTP, which is what a phone has.
  if (document.execCommand("copy")) notify(t("Link copied"));
}

async function download(format) {
  const { board, job, view, order, seed } = state;
  const withAnswer = chosen("content") === "answer" || format === "gif";
  const answer = withAnswer ? (view === "watch" ? watched() : answerRoute()) : null;
  const picture = withAnswer && format !== "json" ? fittingPhoto() : null;
  const question = { board: toJson(board), format, answer, job, order, seed, picture };
  const file = await (await post("export", question, nextSignal())).blob();
  if (!file.type.includes(format)) throw new Error(JSON.parse(await file.text()).message);
  const stem = (board.id ?? "board").replace(/\.\w{1,5}$/, "").slice(0, 80);
  const href = URL.createObjectURL(file);
  element("a", "", { href, download: `${stem}${answer ? "-answer" : ""}.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

$("to-keep").onclick = open;
$("keep").onclose = nextSignal;
$("copy").onclick = copy;
$("link").onfocus = () => $("link").select();
for (const button of $("formats").children) {
  button.onclick = async () => {
    button.ariaBusy = true;
    await attempt(() => download(button.value));
    button.ariaBusy = false;
  };
}
