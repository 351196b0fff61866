"""Does a file, opened through the page, get the command's answer?

    python -m tests.web.agreement solve|maze FILE...

It opens each file twice: with that job chosen, and with none, to see which the page takes.
"""

import json
import subprocess
import sys

from playwright.sync_api import sync_playwright

from tests.web.player import find_chromium
from tests.web.running import Server

JOBS = {"solve": "stroke", "maze": "maze"}
_CHOOSE = """async (job) => {
  const { state } = await import("./js/store.js");
  Object.assign(state, { opening: null, source: null }, job && { job }); // a tap would read again
  sessionStorage.job = JSON.stringify(job);
}"""
_INSIST = """async (job) => {
  const { currentJob, setJob } = await import("./js/views/opening.js");
  if (currentJob() !== job) setJob(job);
}"""
_OUTCOME = """async () => {
  const [{ state }, { answer }] = [await import("./js/store.js"), await import("./js/answers.js")];
  while (verdict.dataset.tone === "busy") await new Promise((done) => setTimeout(done, 20));
  if (state.opening) return { status: "error" };
  return { ...(await answer().catch(() => ({ status: "error" }))), job: state.job };
}"""


def gist(answer):
    return [answer.get(key) for key in ("status", "start", "moves")]


def through_page(page, path, command=None):
    page.evaluate(_CHOOSE, JOBS.get(command))
    page.set_input_files("#file", path)
    outcome = page.evaluate(_OUTCOME)
    if command:  # the file may be plainly for another job
        page.evaluate(_INSIST, JOBS[command])
        outcome = page.evaluate(_OUTCOME)
    return outcome


def through_command(command, paths):
    """The answer for each file, which holds one board."""
    words = [sys.executable, "-m", "onestroke", command, "--json", *paths]
    lines = subprocess.run(words, capture_output=True, check=False).stdout.splitlines()
    answers = [json.loads(line) for line in lines]
    assert len(answers) == len(paths)
    return answers


def main(command, *paths):
    chromium = find_chromium()
    with Server() as server, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page(
            reduced_motion="reduce"
        )
        page.goto(server.address)
        page.wait_for_selector("body[data-view]")
        agreed = unaided = 0
        for path, expected in zip(paths, through_command(command, paths), strict=True):
            chosen, guessed = (through_page(page, path, job) for job in (command, None))
            agreed += gist(chosen) == gist(expected)
            unaided += gist(guessed) == gist(expected)
            if not gist(chosen) == gist(guessed) == gist(expected):
                print(
                    path,
                    expected["status"],
                    chosen["status"],
                    guessed["status"],
                    guessed.get("job"),
                )
    print(f"Of {len(paths)}: {agreed} agree with the job chosen, and {unaided} with none.")


if __name__ == "__main__":
    main(*sys.argv[1:])
