import tracemalloc
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from onestroke import Board, BoardError, read
from onestroke.base import limits
from tests.readers.boards import entries
from tests.readers.reading import fault, parse


@pytest.mark.parametrize(
    "text",
    [
        "20000 20000//0 0",
        "20000 20000/S../.../...",
        "type octile/height 20000/width 20000/map/..",
        '{"width": 20000, "height": 20000, "lacks": []}',
        '{"gridSize": 20000, "orderedSequence": [0, 1]}',
        "20000,20000,0,1,2",
        "# #" + " " * 20000 + "#" + "/# #" * 20000,
    ],
    ids=lambda text: text[:24],
)
def test_a_huge_board_is_refused_before_it_is_made(text):
    tracemalloc.start()
    said = fault(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "past the limit of 100,000,000 cells" in said
    assert peak < 20_000_000


@pytest.mark.parametrize(
    "text",
    [
        "S../.../...",
        "2 0 0/0 1 0/0 0 0",
        "Level/2,0,0,/0,1,0,/0,0,0,/",
        "[[2,0,0],[0,1,0],[0,0,0]]",
        "█S█/█ █/█ █/",
        '{"grid": ["S..", "...", "..."]}',
        '["S..", "...", "..."]',
    ],
)
def test_the_limit_of_cells_is_exact(text, monkeypatch):
    data = text.replace("/", "\n").encode()
    monkeypatch.setattr(limits, "MAX_CELLS", 9)
    assert parse(text).rows == next(entries(BytesIO(data))).load().rows == 3
    monkeypatch.setattr(limits, "MAX_CELLS", 8)
    assert "limit" in fault(text)
    with pytest.raises(BoardError, match="limit"):
        next(entries(BytesIO(data))).load()


@pytest.mark.parametrize("tail", ["}", ",}"])
def test_the_limit_of_nesting_is_exact(tail):
    def nested(depth):
        return '{"grid": ["S"], "a": "[[[", "b": ' + "[" * (depth - 1) + "]" * (depth - 1) + tail

    assert Board.parse(nested(limits.MAX_NESTING)).rows == 1
    for depth in (limits.MAX_NESTING + 1, 100_000):
        assert "nested past the limit" in fault(nested(depth))


def test_the_limit_of_bytes_is_for_a_board_and_not_for_a_pack(monkeypatch, tmp_path):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 200_000)
    assert len(list(entries(BytesIO(b'{"grid": ["S"]}\n' * 20_000)))) == 20_000
    archive = BytesIO()
    with ZipFile(archive, "w", ZIP_DEFLATED) as book:
        book.writestr("xl/workbook.xml", b" " * 300_000)
    for data in (
        b"." * 300_000,
        b'{"grid": ["' + b"." * 300_000,
        b"\x89PNG" * 90_000,
        archive.getvalue(),
    ):
        (tmp_path / "large").write_bytes(data)
        with pytest.raises(BoardError, match="past the limit"):
            read(tmp_path / "large")
        with pytest.raises(BoardError, match="past the limit"):
            next(entries(BytesIO(data)))


def test_the_limit_of_lines_spares_plain_text(monkeypatch):
    monkeypatch.setattr(limits, "MAX_LINES", 3)
    assert parse("S/./././.").rows == 5
    assert "3 lines" in fault("S/o/o/o/o")


def test_the_limit_of_symbols(monkeypatch):
    monkeypatch.setattr(limits, "MAX_SYMBOLS", 2)
    assert "different symbols" in fault("1 . 10/11 . 12")
