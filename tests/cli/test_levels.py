import csv
import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from onestroke import audit, read_pack
from onestroke.base.clock import COMPILED

slow_uncompiled = pytest.mark.skipif(not COMPILED, reason="takes minutes with uncompiled kernels")

PACK = [
    {"id": "=one", "grid": ["S..", "..#"], "author": "Li"},
    {"id": "open", "grid": ["S..", "..."], "stars": 3},
    {"id": "turned", "grid": ["S.", "..", ".."]},
    {"id": "none", "grid": [".S.", "...", "..."]},
]


@pytest.fixture(autouse=True)
def pack(folder):
    Path("pack.jsonl").write_text("".join(json.dumps(level) + "\n" for level in PACK))


def test_an_audit_sums_up_and_keeps_a_users_keys(onestroke):
    done = onestroke("audit pack.jsonl --json --jobs 2")
    assert done.status == 1
    tally = "1 with one solution, 2 with several solutions, 1 unsolvable, and among them 1 copy"
    assert tally in done.err
    assert [(r["count"], r["same_as"]) for r in done.records] == [
        ("1", None),
        ("3", None),
        ("3", "open"),
        ("0", None),
    ]
    assert (done.records[0]["author"], done.records[1]["stars"]) == ("Li", 3)


@pytest.mark.parametrize(
    ("boards", "status"), [("S..", 0), ("S./..", 1), (".S.", 1), ("S..//..S", 1), ("S..//S.", 0)]
)
def test_an_audit_fails_for_any_fault(onestroke, boards, status):
    lines = (json.dumps({"grid": board.split("/")}) for board in boards.split("//"))
    assert onestroke("audit", "\n".join(lines)).status == status


def test_a_resumed_audit_knows_the_levels_before_it(onestroke):
    whole = onestroke("audit pack.jsonl -o out.jsonl")
    lines = Path("out.jsonl").read_text().splitlines(keepends=True)
    for kept in (2, 3):
        Path("out.jsonl").write_text("".join(lines[:kept]))
        done = onestroke("audit pack.jsonl -o out.jsonl --resume")
        assert Path("out.jsonl").read_text() == "".join(lines)
        assert done.err.rpartition(" s: ")[2] == whole.err.rpartition(" s: ")[2]


def test_an_audit_as_a_table(onestroke):
    onestroke("audit pack.jsonl -o out.csv")
    rows = list(csv.DictReader(Path("out.csv").read_text("utf-8-sig").splitlines()))
    assert [row["id"] for row in rows] == ["'=one", "open", "turned", "none"]
    assert (rows[2]["same_as"], json.loads(rows[0]["keys"])) == ("open", {"author": "Li"})


def test_a_level_that_cannot_be_read_has_its_row_too(onestroke):
    Path("pack.jsonl").write_text('{"id": "bad", "grid": 1}\n' + Path("pack.jsonl").read_text())
    assert onestroke("audit pack.jsonl -o out.csv --lang zh --jobs 2").status == 2
    rows = list(csv.DictReader(Path("out.csv").read_text("utf-8-sig").splitlines()))
    assert [row["status"] for row in rows] == ["error", *["solved"] * 3, "unsolvable"]
    assert (rows[0]["id"], rows[0]["count"], rows[2]["count"]) == ("bad", "", "3")
    assert [row["message"].isascii() for row in rows] == [False, True, True, True, False]


def test_a_users_key_survives_under_a_name_that_the_audit_needs(onestroke):
    taken = {"status": "draft", "score": 500, "same_as": "a", "keys": 2}
    level = {"grid": ["S.."], "grade": "easy", "message": "Hi"} | taken
    record = onestroke("audit --json", json.dumps(level)).record
    assert (record["status"], record["score"], record["same_as"]) == ("solved", 3, None)
    assert (record["keys"], record["message"]) == (taken, "Hi")


def test_a_level_with_no_repair_stays_in_its_pack(onestroke):
    level = {"id": "line", "grid": ["..."], "loop": True, "author": "Li"}
    assert onestroke("repair -o new.jsonl", json.dumps(level)).status == 3
    assert onestroke("show new.jsonl --json").record == level


def test_an_audit_of_any_length_is_one_plot(onestroke, write_pack):
    write_pack(120)
    assert onestroke("audit many.jsonl -o curve.svg").status == 1
    assert {"Difficulty curve", "120"} <= set(ElementTree.parse("curve.svg").getroot().itertext())


def test_a_repaired_pack_is_sound_and_keeps_a_users_keys(onestroke):
    assert "1 solved, 3 repaired" in onestroke("repair pack.jsonl -o new.jsonl").err
    records = onestroke("audit new.jsonl --json").records
    assert [record["unique"] for record in records] == [True] * 4 and records[1]["stars"] == 3


def test_a_repair_is_told_and_drawn(onestroke):
    assert "proven the fewest" in onestroke("repair -o edits.svg", "S../...").out
    assert "#fabe1e" in Path("edits.svg").read_text()
    assert onestroke("repair --any --json", "S../...").record["edits"] == []


def test_show_gives_the_score(onestroke):
    assert onestroke("show --json", "S...").record["score"] == 4


@slow_uncompiled
def test_a_campaign_is_the_same_for_any_jobs_and_reads_back(onestroke):
    line = "generate campaign --count 3 --size 3 3 --to 3 4 --seed 1 --json"
    levels = onestroke(f"{line} -o out.jsonl").records
    assert onestroke(f"{line} --jobs 2").records == levels
    assert onestroke("show out.jsonl --json").records == levels
    assert all({"grade", "score", "answer", "hints"} <= set(level) for level in levels)


def test_a_template_is_read_from_a_file(onestroke):
    made = onestroke("generate zip --size 4 4 --symmetry turn --seed 1 --json -o zip.json").record
    new = onestroke("generate zip --template zip.json --seed 2 --json").record
    assert sorted(new["checkpoints"]) == sorted(made["checkpoints"])
    assert onestroke("generate zip --template zip.json -o zip.json").is_refusal("is an input")


def test_a_booklets_options_need_a_booklet(onestroke):
    assert onestroke("show pack.jsonl --per-page 2").is_refusal("--per-page needs -o FILE.pdf")
    assert onestroke("show pack.jsonl --paper Letter -o out.pdf").status == 0
    assert b"[ 0 0 612 792 ]" in Path("out.pdf").read_bytes()


def test_a_mask_or_a_template_is_one_board(onestroke):
    for option in ("--mask", "--template"):
        assert onestroke(f"generate level {option} pack.jsonl").is_refusal(
            "pack.jsonl holds several"
        )


def test_show_keeps_a_users_own_score_and_grade(onestroke):
    own = {"grade": "A", "score": 500}
    record = onestroke("show --json", json.dumps({"grid": ["S.."]} | own)).record
    assert (record["grade"], record["score"], record["keys"]) == ("easy", 3, own)
    assert onestroke("show --json", json.dumps(record)).record == record


def test_a_repair_drops_only_the_keys_that_we_wrote(onestroke):
    level = {"id": "a", "grid": ["S..", "..."]}

    def kept(board):
        new = onestroke("repair --json", json.dumps(board)).record["board"]
        return {key: value for key, value in new.items() if key not in level}

    own = {"grade": "hard", "score": 2.5, "hints": 3, "answer": "RRDLL", "par": None}
    assert kept(level | own) == own
    assert kept(onestroke("show --json", json.dumps(level)).record) == {}
    assert kept(level | own | {"hints": [{"next": "R"}]}) == {"par": None}


def test_a_users_own_status_does_not_count_on_resuming(onestroke):
    lines = [json.dumps({"id": s, "grid": ["S."], "status": s}) + "\n" for s in ("error", "wrong")]
    Path("own.jsonl").write_text("".join(lines))
    Path("out.jsonl").write_text(lines[0])
    assert onestroke("show own.jsonl -o out.jsonl --resume").status == 0
    assert Path("out.jsonl").read_text() == "".join(lines)


def test_audit_writes_a_pack_in_order_of_score_with_its_own_keys(onestroke):
    own = [
        {"id": "none", "grid": [".S.", "...", "..."], "status": "draft"},
        {"id": "large", "grid": ["S...", "....", "...."], "score": 1, "count": "many"},
        {"id": "small", "grid": ["S.."], "作者": "李"},
    ]
    Path("own.jsonl").write_text("".join(json.dumps(level) + "\n" for level in own))
    done = onestroke("audit own.jsonl --sort --jobs 2 -o ordered.jsonl")
    small, large, none = map(json.loads, Path("ordered.jsonl").read_bytes().splitlines())
    assert (small, none) == (own[2] | {"grade": "easy", "score": 3}, own[0])
    assert large.items() > own[1].items()
    assert done.status == 1 and "1 unsolvable" in done.err
    onestroke("audit own.jsonl --sort -o ordered.csv")
    rows = csv.DictReader(Path("ordered.csv").read_text("utf-8-sig").splitlines())
    assert [row["id"] for row in rows] == ["small", "large", "none"]
    assert [each.to_dict() for each in audit(read_pack("own.jsonl"), sort=True)] == [
        small,
        large,
        none,
    ]
    assert onestroke("audit own.jsonl --sort -o own.jsonl").is_refusal("is an input")
    assert onestroke("audit own.jsonl --sort --resume -o ordered.jsonl").is_refusal(
        "cannot go with"
    )


def test_repair_makes_only_the_edits_that_are_allowed(onestroke):
    for edits, kind in ("", "hole"), ("--edits walls", "wall"):
        record = onestroke(f"repair --json {edits}", "S./..").record
        assert [edit["kind"] for edit in record["edits"]] == [kind]
    assert onestroke("repair --edits start", "S./..").status == 3
    assert onestroke("repair pack.jsonl --edits doors").is_refusal("not 'doors'")


@slow_uncompiled
def test_a_hidden_end_gives_its_count_and_audit_agrees(onestroke):
    line = "generate level --size 5 5 --hidden-end --seed 1"
    count = onestroke(f"{line} --json -o level.json").record["count"]
    assert f"{count} solutions." in onestroke(line).out
    record = onestroke("audit level.json --json").record
    assert record["count"] == str(count) and "keys" not in record


@slow_uncompiled
def test_a_campaign_includes_files_and_never_overwrites_them(onestroke):
    line = "generate campaign --kind zip --count 4 --to 4 5 --seed 1 --include zip.json"
    levels = onestroke(f"{line} --include level15.txt --json").records
    assert onestroke(f"{line} --include level15.txt --json --jobs 2").records == levels
    assert len(levels) == 4 and {"zip", "level15.txt"} < {level["id"] for level in levels}
    assert onestroke(f"{line} -o zip.json").is_refusal("is an input")
    assert onestroke(f"{line} --include absent.txt").is_refusal("absent.txt")
    assert onestroke(f"{line} --include no-route.txt -o new.jsonl").is_refusal("cannot be included")
    Path("bad.jsonl").write_text('{"grid": ["S."]}\n{"id": "broken", "grid": 3}\n')
    assert onestroke(f"{line} --include bad.jsonl -o new.jsonl").is_refusal("broken: ")
    assert not Path("new.jsonl").exists()


def test_a_doubt_about_an_included_level_is_told_once_with_a_command_that_settles_it(onestroke):
    Path("own.txt").write_text("0 0 1\n0 0 0\n1 0 0\n")
    done = onestroke("generate campaign --count 1 --include own.txt --json")
    (doubt,) = done.record["doubts"]
    assert done.err.count("In doubt") == 1
    command = doubt["message"].partition("convert it first: onestroke ")[2]
    assert onestroke(f"{command} --json").record["grid"] == ["##.", "###", ".##"]


def test_a_doubt_is_on_the_curve_and_beside_an_error(onestroke):
    halves = "S../...//.../..E//S.#/..E"
    onestroke("audit -o curve.svg", halves)
    assert "3 levels may have been misread" in Path("curve.svg").read_text("utf-8")
    assert "empty line 3" in onestroke("maze --json", halves).records[0]["doubts"][0]["message"]
    Path("own.txt").write_text("0 0 1 1\n0 0 0 0\n1 0 1 0\n")
    assert "--blocked 0" in onestroke("generate campaign --count 1 --include own.txt").err


def test_an_audit_finds_an_answer_that_an_edit_has_outdated(onestroke):
    onestroke("generate campaign --count 3 --size 4 4 --to 5 5 --seed 1 -o game.jsonl")
    assert onestroke("audit game.jsonl").status == 0
    first, second, third = map(json.loads, Path("game.jsonl").read_text("utf-8").splitlines())
    levels = first, second | {"grid": third["grid"]}
    Path("game.jsonl").write_text("\n".join(map(json.dumps, levels)))
    done = onestroke("audit game.jsonl --json")
    assert (done.status, [each.get("stale") for each in done.records]) == (1, [None, True])
    done = onestroke("audit game.jsonl --sort --json")
    assert (done.status, done.records[1]["score"]) == (1, third["score"])
    assert "1 with a stored answer that no longer fits" in done.err
    onestroke("generate campaign --count 3 --to 5 5 --include game.jsonl --seed 1 -o new.jsonl")
    assert onestroke("audit new.jsonl").status == 0
