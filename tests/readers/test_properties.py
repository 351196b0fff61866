import json
from contextlib import suppress
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from onestroke import Board, BoardError
from onestroke.readers import FORMATS, write
from tests.readers.boards import entries
from tests.readers.reading import board
from tests.readers.test_surroundings import SAMPLES


@st.composite
def boards(draw):
    rows, cols = draw(st.integers(1, 5)), draw(st.integers(1, 5))
    every = [(row, col) for row in range(rows) for col in range(cols)]
    holes = draw(st.sets(st.sampled_from(every)))
    free = [cell for cell in every if cell not in holes]
    pairs = [(a, b) for a in free for b in ((a[0] + 1, a[1]), (a[0], a[1] + 1)) if b in free]

    def some(items, most):
        return draw(st.lists(st.sampled_from(items), max_size=most, unique=True)) if items else []

    rules = {"walls": draw(st.sampled_from([[], pairs, some(pairs, 40)]))}
    kind = draw(st.sampled_from(["ends", "ends", "checkpoints", "loop"]))
    if kind == "checkpoints":
        rules["checkpoints"] = some(free, 25)
    else:
        rules["start"] = next(iter(some(free, 1)), None)
        rules |= {"loop": True} if kind == "loop" else {"end": some(free, 3)}
    return Board.from_array([[(r, c) in free for c in range(cols)] for r in range(rows)], **rules)


@settings(max_examples=300)
@given(boards(), st.sampled_from([None, "stroke", "maze"]))
def test_what_is_written_reads_back_equal(written, job):
    kinds = ["json"] if written.loop else ["json", "walls"]
    if not (written.loop or written.walls or written.checkpoints or written.start in written.ends):
        kinds.append("text")
    for kind in kinds:
        assert Board.parse(write(written, kind), job=job) == written
    for kind in {"text", "walls"}.difference(kinds):
        with pytest.raises(BoardError, match="would lose"):
            write(written, kind)
    assert Board.parse(str(written)) == written


@pytest.mark.parametrize("side", [16, 32])
def test_our_drawing_of_a_contests_size_gains_no_ends(side):
    written = board("/".join(["." * side] * side))
    assert Board.parse(write(written, "walls"), job="maze") == written


def test_a_drawing_holds_long_numbers():
    cells = [[row, col] for row in range(40) for col in range(40)]
    for count in (100, 1600):
        written = board("/".join(["." * 40] * 40), checkpoints=cells[:count])
        assert Board.parse(write(written, "walls")) == written


@st.composite
def damaged(draw):
    data = draw(st.sampled_from(SAMPLES)).replace("/", "\n").encode()
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(data)))
        patch = draw(
            st.binary(max_size=2) | st.text('012#.S+-|[]{}",: \n\t', max_size=3).map(str.encode)
        )
        data = data[:at] + patch + data[at + draw(st.integers(0, 3)) :]
    return data


NAMES = """grid id start end walls checkpoints loop width height lacks blocked size gridSize
grid_size nodes orderedSequence ordered_sequence row col x y cellIdx direction 0"""
KEYS = st.sampled_from(NAMES.split())
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 3) | st.floats() | st.text("S.#1", max_size=2),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=10,
)


@settings(max_examples=600)
@given(
    st.binary() | damaged() | VALUES.map(lambda value: json.dumps(value).encode()),
    st.none() | st.sampled_from(FORMATS),
    st.sampled_from([None, None, "0", "# "]),
)
def test_any_bytes_give_a_board_or_our_own_error(data, format, blocked):
    with suppress(BoardError):
        for entry in entries(BytesIO(data), format=format, blocked=blocked):
            with suppress(BoardError):
                found = entry.load()
                assert Board.parse(write(found, "json")) == found


@pytest.mark.parametrize("job", [None, "stroke", "maze"])
@pytest.mark.parametrize("cols", [1, 2, 3, 4])
def test_a_drawing_with_every_cell_numbered_reads_back_equal(cols, job):
    written = Board.from_array([[1] * cols], checkpoints=[(0, col) for col in range(cols)])
    assert Board.parse(write(written, "walls"), job=job) == written
