"""Other people's files, against the answers that come with them."""

import json
from itertools import islice

from onestroke import read, read_pack, shortest


def expected(shared, kind):
    lines = (shared / "data/mazes/expected.jsonl").read_text("utf-8").splitlines()
    found = [record for record in map(json.loads, lines) if record["kind"] == kind]
    assert found
    return found


def test_typed_and_micromouse_mazes_need_no_option(shared):
    for record in expected(shared, "text") + expected(shared, "micromouse"):
        maze = read(shared / "data/mazes" / record["file"], job="maze")
        found = [list(maze.start), [list(end) for end in maze.ends], shortest(maze).cost]
        assert found == [record["start"], record["goals"], record["shortest"]], record["file"]
        assert maze == read(shared / "data/mazes" / record["file"]), record["file"]


def test_moving_ai_maps_and_scenarios(shared):
    for record in expected(shared, "movingai"):
        path = shared / "data/mazes" / record["file"]
        maze = read(path).replace(start=record["start"], end=record["goals"])
        assert shortest(maze).cost == record["shortest"], record["file"]
        if record["scenario"] == 0:
            (first,) = islice(read_pack(f"{path}.scen"), 1)
            assert (first, first.reading.length) == (maze, record["scen_optimal"])


def test_every_level_reads_without_a_note(shared):
    boards = [board for path in shared.glob("data/levels/*.jsonl") for board in read_pack(path)]
    assert len(boards) == 1202
    assert not any(board.notes for board in boards)
