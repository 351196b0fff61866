// Boards come in, in any view: pasted, dropped, picked, typed, photographed or shared.

import { MOST_BYTES } from "./api.js";
import { $ } from "./dom.js";
import { openFiles, refuse } from "./views/opening.js";
import { t } from "./words.js";

const OWN_LINK = /^\s*\S*?(#v=\d+&\S*)\s*$/;
const LARGEST_PHOTO = 3000; // pixels a side, of one that has to be made smaller

/** Open a text, or a list of files. */
async function open(content) {
  $("typing").close();
  if (typeof content !== "string") return openFiles(await Promise.all([...content].map(sendable)));
  const link = content.match(OWN_LINK);
  if (!link) return openFiles([new Blob([content])]);
  history.pushState(null, "", link[1]);
  dispatchEvent(new Event("popstate"));
}

/** A picture that is too large to send is made smaller, if the browser can show it. */
async function sendable(file) {
  const image = file.size > MOST_BYTES && (await createImageBitmap(file).catch(() => null));
  if (!image) return file;
  const scale = Math.min(1, LARGEST_PHOTO / Math.max(image.width, image.height));
  const [width, height] = [image.width, image.height].map((side) => Math.round(side * scale));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "#fff" });
  pen.fillRect(0, 0, width, height);
  pen.drawImage(image, 0, 0, width, height);
  const smaller = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.92));
  return smaller ? new File([smaller], file.name, { type: smaller.type }) : file;
}

/** A spreadsheet copies its cells as text and as a picture. A copied file brings only its name. */
function contentOf(transfer) {
  const [text, file] = [transfer.getData("text/plain"), transfer.files[0]];
  const isTable = /[\t\n]/.test(text.trim()) && !text.includes(file?.name);
  return text && (!file || isTable) ? text : file && transfer.files;
}

function take(event, transfer) {
  const content = contentOf(transfer);
  const isField = event.target.matches?.("input:not([type=radio]), textarea");
  if (!content || (isField && typeof content === "string")) return;
  event.preventDefault();
  open(content);
}

/** Open what `worker.js` was handed by the system's Share menu. */
export async function takeShared() {
  const cache = await window.caches?.open("shared");
  const form = await (await cache?.match("share"))?.formData();
  await cache?.delete("share");
  const content = form?.get("file")?.size ? form.getAll("file") : form?.get("text");
  if (content) open(content);
  else refuse(t("What was shared did not arrive. Open it from here."));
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
$("pick").onclick = $("pick-here").onclick = () => $("file").click();
$("snap").onclick = () => $("camera").click();
$("file").onchange = $("camera").onchange = ({ target }) => {
  if (target.files.length) open(target.files);
  target.value = ""; // or the same file could not be picked twice
};
$("type").onclick = () => $("typing").showModal();
$("read-typed").onclick = () => open($("typed").value);
