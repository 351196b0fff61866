// Boards come in: pasted, dropped, picked or typed, in any view.

import { ask, newestOnly } from "./api.js";
import { fromJson, pathOf, startOf } from "./board.js";
import { $ } from "./dom.js";
import { setBoard, state, update } from "./store.js";
import { attempt, notify, say } from "./verdict.js";
import { t } from "./words.js";

const nextSignal = newestOnly();
addEventListener("statechange", nextSignal); // the user has moved on
let last = null;

function read(file, job) {
  const signal = nextSignal();
  say("busy", t("Reading…"), file.name);
  return attempt(
    async () => {
      const query = { ...(file.name && { name: file.name }), ...(job && { job }) };
      const found = await ask("read", file, signal, query);
      if (!found.board) throw new Error(found.message);
      const board = fromJson(found.board);
      const { notes, picture, drawn } = found;
      const path = drawn ? pathOf(board, startOf(board), drawn) : [];
      const source = { key: Date.now(), name: file.name, notes, picture };
      last = { file, board };
      $("typing").close();
      setBoard(board, { view: "solve", job: found.job, path, source });
    },
    (fault) => {
      update(job && { job });
      notify(file.name && !fault.includes(file.name) ? `${file.name}: ${fault}` : fault, "bad");
    },
  );
}

/** The job decides how a file is read, so a board that is still as it was read is read again. */
export function setJob(job) {
  if (last?.board === state.board) read(last.file, job);
  else update({ job, step: 0 });
}

function take(event, transfer) {
  const text = transfer.getData("text/plain");
  const isField = event.target.matches?.("input:not([type=radio]), textarea");
  const file = transfer.files[0] ?? (text && !isField ? new Blob([text]) : null);
  if (!file) return;
  event.preventDefault();
  read(file);
}

const setHovering = (on) => document.body.classList.toggle("hovering", on);

addEventListener("paste", (event) => take(event, event.clipboardData));
addEventListener("dragover", (event) => {
  event.preventDefault();
  setHovering(true);
});
addEventListener("dragleave", () => setHovering(false));
addEventListener("drop", (event) => {
  setHovering(false);
  take(event, event.dataTransfer);
});
$("pick").onclick = () => $("file").click();
$("file").onchange = ({ target }) => {
  if (target.files.length) read(target.files[0]);
  target.value = ""; // or the same file could not be picked twice
};
$("type").onclick = () => $("typing").showModal();
$("read-typed").onclick = () => read(new Blob([$("typed").value]));
