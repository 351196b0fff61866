// A new square board from the server.

import { ask, newestOnly } from "./api.js";
import { fromJson } from "./board.js";
import { setBoard } from "./store.js";
import { attempt, say } from "./verdict.js";
import { t } from "./words.js";

const nextSignal = newestOnly();
addEventListener("statechange", nextSignal); // the user has moved on

export function generate(kind, side, difficulty) {
  say("busy", t("Making a new board…"));
  attempt(
    async () => {
      const wish = { kind, rows: side, cols: side, difficulty };
      const { board, message } = await ask("generate", wish, nextSignal());
      if (!board) throw new Error(message);
      setBoard(fromJson(board), { job: kind === "maze" ? "maze" : "stroke", source: null });
    },
    (fault) => say("unsure", t("No new board"), fault),
  );
}
