"""Each view and each kind of verdict, on each small screen: nothing is cut off."""

from itertools import product

import pytest

from tests.web.player import EXAMPLES, HARD, link

SMALLEST = [(360, 560), (560, 360)]
# Each screen with a size of text, in percent.
SCREENS = [*product([*SMALLEST, (844, 340), (768, 1024)], [100]), *product(SMALLEST, [160])]

# With large text a part may lie beyond the screen, if what holds it scrolls up and down.
FAULTS = """async (mayScroll) => {
  for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame);
  const faults = [];
  const top = document.querySelector("dialog[open]") ?? document.body;
  const scrolls = (e) => getComputedStyle(e).overflowY === "auto";
  for (const e of top.querySelectorAll("*:not(svg *, option, #legend, #announcer, #confetti *)")) {
    const box = e.getBoundingClientRect();
    if (!box.width || !box.height) continue;
    const name = `${e.tagName} ${e.id || e.textContent.trim().slice(0, 30)}`;
    const holdsText = e.matches("button, label, span, p, li, h2, .row, #panel, #report, main, nav");
    if (box.left < -1 || box.right > innerWidth + 1) faults.push(`${name}: off the side`);
    if (holdsText && e.scrollWidth > e.clientWidth + 1 && e.clientWidth) {
      faults.push(`${name}: too narrow`);
    }
    const isList = e.matches("#works, #waiting-cells");
    const isShort = holdsText && e.clientHeight && e.scrollHeight > e.clientHeight + 3;
    if (isShort && !(mayScroll && scrolls(e))) faults.push(`${name}: too short`);
    let holder = e.parentElement;
    while (holder && !scrolls(holder)) holder = holder.parentElement;
    const isReached = holder && (mayScroll || holder.matches("#works, #waiting-cells, dialog"));
    if (!isList && !isReached && (box.top < -1 || box.bottom > innerHeight + 1)) {
      faults.push(`${name}: off the screen`);
    }
  }
  return faults;
}"""
BOARD_WIDTH = """async () => {
  const { camera } = await import("./js/stage/stage.js");
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  return camera.scale * camera.cols;
}"""
SQUARE = "/".join(["S.....", *["......"] * 4, ".....E"])
RACE = link(SQUARE, view="watch", job="maze", rival="astar", step=999)
ZIP = b'{"grid": ["...", "..."], "checkpoints": [[0, 0], [1, 0]], "loop": true}\n'


def misread(phone):
    phone.pick(EXAMPLES / "screenshot.png")
    phone.reads("Solved", "screenshot.png")
    phone.tap((2, 2))
    phone.reads("No solution")


def doubt(phone):
    phone.choose("Maze")
    phone.hand_over("drop", b"3 1 0\n0 1 0\n0 1 4", "a maze with a name that goes on and on.txt")
    phone.reads("No route")


def refusal(phone):
    phone.hand_over("drop", b"\x89PNG\r\n\x1a\nbroken", "broken.png")
    phone.reads("Not opened")


def half_a_map(phone):
    phone.pick(EXAMPLES / "flat.yaml")
    phone.reads("Now open its picture")


def plan(phone):
    phone.pick([EXAMPLES / "flat.yaml", EXAMPLES / "flat.png"])
    phone.reads("repeat")


def sweep(phone):
    plan(phone)
    phone.press("Plan for a vacuum or a mower")
    phone.reads("Sweeps")


def keep_sweep(phone):
    sweep(phone)
    phone.press("Download")
    phone.download("Nav2")
    phone.page.wait_for_selector("#kept textarea")


def no_scale(phone):
    phone.pick(EXAMPLES / "flat.png")
    phone.press("Plan for a vacuum or a mower")
    phone.reads("How long is a pixel?")


def too_large_to_sweep(phone):
    no_scale(phone)
    phone.page.get_by_label("Pixel, m").fill("5")
    phone.keys("Enter")
    phone.reads("No path")


def pack(phone):
    phone.hand_over("drop", ZIP * 2, "pack.jsonl")
    phone.reads("pack.jsonl")
    phone.press("Edit")
    phone.reads("solution")


def more_in_edit(phone):
    phone.open(link(SQUARE, view="edit")).choose("Number")
    phone.press("More")
    phone.reads("No solution")


def repair(phone):
    phone.open(link("1...../....../..2.../....../....../3.....", view="edit")).press("Repair")
    phone.reads("Repaired")


def hint(phone):
    phone.open(link("S../#..", view="play", path="0R"))
    phone.hints("It can still win", "Where to look", "Go right")
    phone.press("More")


def mistake(phone):
    phone.open(link(HARD, view="play", path="22RUULL")).hints("The mistake was")


def forced_links(phone):
    phone.open(link(HARD, view="play")).hints("Where to look", "marked links")


def lesson(search, step, **fields):
    maze = link("S...../.##.#./...#../.#..../...#.E", job="maze", view="watch", **fields)
    return opened(f"{maze}&search={search}&step={step}", f"Step {step} of")


def slides(phone):
    lesson("bfs", 1)(phone)
    phone.press("Keep")
    phone.download("Slides (PDF)")


def classic_repair(phone):
    phone.open(link("S..../.#.#./...../#....", view="edit")).press("Repair")
    phone.reads("Repaired")


def keep(phone):
    phone.press("Keep")
    phone.download("PNG")
    phone.page.wait_for_selector("#kept img")


def recent(phone):
    phone.open(link("1../.2./..3", path="0RR", view="play")).open(link("1.2/.../3.."))
    phone.press("Recent boards")
    phone.press("Forget them all")


def opened(fragment, words):
    return lambda phone: phone.open(fragment).reads(words)


SCENES = {
    "example": lambda phone: phone.reads("This is an example"),
    "unsolvable": opened(link("S#.#./....."), "No solution"),
    "no_end": opened(link("S../...", job="maze"), "Mark the start"),
    "part_of_a_tour": opened(link(".#.#..../...#....", job="tour"), "out of reach"),
    "edit": opened(link(SQUARE.replace("E", "."), view="edit"), "solutions"),
    "won": opened(link("S./#.", view="play", path="0RD"), "You did it"),
    "attempts": opened(link("#S##/..../..../#...", view="watch", seed=3, step=999), "wins"),
    "race": opened(RACE, "expanded"),
    "typing": lambda phone: phone.press("Type"),
    "misread": misread,
    "doubt": doubt,
    "refusal": refusal,
    "half_a_map": half_a_map,
    "plan": plan,
    "sweep": sweep,
    "keep_sweep": keep_sweep,
    "no_scale": no_scale,
    "too_large_to_sweep": too_large_to_sweep,
    "pack": pack,
    "more_in_edit": more_in_edit,
    "repair": repair,
    "classic_repair": classic_repair,
    "hint": hint,
    "mistake": mistake,
    "forced_links": forced_links,
    "stack": lesson("depth-first", 13, order="DLUR"),
    "queue": lesson("astar", 7, costs="1x3_2.5x9_1x18"),
    "slides": slides,
    "keep": keep,
    "recent": recent,
}


@pytest.fixture
def small(phone):
    yield phone.open()
    phone.page.set_viewport_size({"width": 360, "height": 560})


def rearrange(page, screen, text):
    page.set_viewport_size(dict(zip(("width", "height"), screen, strict=True)))
    page.evaluate(
        "size => { document.documentElement.style.fontSize = size > 100 ? size + '%' : '';"
        " dispatchEvent(new Event('resize')); }",
        text,
    )


@pytest.mark.parametrize("scene", SCENES)
def test_nothing_is_cut_off(small, scene):
    SCENES[scene](small)
    faults = {}
    for lang in "en", "zh":
        for screen, text in SCREENS:
            rearrange(small.page, screen, text)
            if found := small.page.evaluate(FAULTS, text > 100):
                faults[lang, screen, text] = found[:4]
        small.page.evaluate("language.click()")
    assert faults == {}


def test_the_measure_sees_what_is_cut_off(small):
    small.page.evaluate(
        "report.style.cssText = 'max-height: 20px'; correct.style.marginLeft = '400px'"
    )
    found = " ".join(small.page.evaluate(FAULTS, True))
    assert "report: too short" in found and "correct: off the side" in found


@pytest.mark.parametrize(
    ("fragment", "words", "screen", "least"),
    [
        (link(SQUARE.replace("E", ".")), "Solved", (360, 560), 290),
        (link(SQUARE.replace("E", "."), view="edit"), "solutions", (360, 560), 270),
        (link(SQUARE, view="play"), "cells", (360, 560), 260),
        (RACE, "expanded", (560, 360), 120),
    ],
    ids=["solve", "edit", "play", "race"],
)
def test_the_board_gets_the_room(small, fragment, words, screen, least):
    rearrange(small.page, screen, 100)
    small.open(fragment).reads(words)
    assert small.page.evaluate(BOARD_WIDTH) >= least


def test_the_tools_come_when_they_are_asked_for_or_there_is_a_doubt(small):
    tools = small.page.locator("#tools")
    small.pick(EXAMPLES / "screenshot.png")
    small.reads("Solved", "screenshot.png")
    assert tools.is_hidden()
    small.press("Correct")
    assert tools.is_visible()
    small.press("Done")
    assert tools.is_hidden()
    doubt(small)
    assert tools.is_visible()
