"""Packs, spreadsheets, pictures, and files that cannot be read."""

import json
import pickle
import random
import subprocess
import sys
import tracemalloc
from io import BufferedReader, BytesIO

import pytest
from openpyxl import Workbook
from openpyxl.styles import PatternFill

from onestroke import Board, BoardError, draw, read, read_pack
from tests.readers.boards import entries
from tests.readers.reading import board

RECORDS = [{"id": f"第{n}关 }}{{", "grid": ["S" + "." * n], "by": {"n": [n]}} for n in range(3)]
LINES = [json.dumps(record, ensure_ascii=False) for record in RECORDS]


def outcomes(data):
    """The id of each entry, with its width or its fault."""
    found = []
    for entry in entries(BytesIO(data if isinstance(data, bytes) else data.encode()), name="p"):
        try:
            loaded = pickle.loads(pickle.dumps(entry)).load()
            found.append((loaded.id, loaded.cols))
        except BoardError as error:
            found.append((entry.id, str(error)))
    return found


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
@pytest.mark.parametrize(
    "text",
    [
        "\n".join(LINES),
        "\r\n\r\n".join(LINES) + "\r\n",
        "\r".join(LINES),
        "".join(LINES),
        "// levels {all}\n" + ",\n".join(LINES) + ",\n# the end",
        "```jsonl\n" + "\n".join(LINES) + "\n```\n",
        "\n".join(json.dumps(record, indent=2) for record in RECORDS),
        *(json.dumps(RECORDS, indent=indent) for indent in (None, 0, 4)),
        json.dumps({"version": 2, "levels": RECORDS}, indent=1),
        json.dumps({"id": "easy", "levels": RECORDS}),
        f"export const LEVELS = {RECORDS!r};",
        "export const LEVELS = [\n" + ",\n".join(LINES) + "\n];",
        repr(RECORDS),
    ],
)
def test_the_shapes_of_a_pack(text, encoding):
    assert outcomes(text.encode(encoding)) == [(r["id"], n) for n, r in enumerate(RECORDS, 1)]


@pytest.mark.parametrize("text", ['["S."]\n["S.."]', '[["S."], ["S.."]]', "[[[2,0]], [[2,0,0]]]"])
def test_a_pack_of_bare_grids(text):
    assert outcomes(text) == [("p:1", 2), ("p:2", 3)]


@pytest.mark.parametrize("at", range(3))
@pytest.mark.parametrize(
    "bad",
    [
        *[
            '{"grid": ["S?"]}',
            '{"grid": ["S."]',
            '{"grid": ["S.',
            '{"grid": ["S.",',
            '{"grid":',
            "{",
        ],
        *["not json", "17", "null", "{}", '{"grid": [[[' + "[" * 5000 + "}", '{"grid": "\0"}'],
    ],
)
def test_a_bad_board_spoils_no_other(bad, at):
    lines = ['{"grid": ["S."]}'] * 2
    found = outcomes("\n".join([*lines[:at], bad, *lines[at:]]))
    assert [id for id, _ in found] == ["p:1", "p:2", "p:3"]
    assert [outcome == 2 for _, outcome in found] == [place != at for place in range(3)]


def test_a_line_that_is_a_bare_grid_is_a_board_too():
    assert outcomes('{"grid": ["S"]}\n["S.", ".."]\n{"grid": ["S"]}')[1] == ("p:2", 2)


def test_a_bad_board_keeps_its_id_and_names_its_line():
    found = outcomes('{"grid": ["S"]}\n\n{"id": "b", "grid": ["S" oops]}')
    assert found[1] == ("b", "Line 3, column 26: found 'oops', expected a value.")


def test_lines_are_counted_through_a_long_pack():
    found = outcomes('{"grid": ["S"]}\n' * 9000 + '  {"grid": ?}\n{"grid": ["S"]}\n')
    assert found[9000] == ("p:9001", "Line 9001, column 12: found '?', expected a value.")


def test_an_array_may_hold_other_things_or_be_cut_short():
    found = outcomes('[{"grid": ["S"]}, 5, null, {"grid": ["S."]},')
    assert [outcome for _, outcome in found if isinstance(outcome, int)] == [1, 2]
    assert len(found) == 5
    assert "cut short" in found[-1][1]


@pytest.mark.parametrize(("opening", "between", "closing"), [("", "\n", ""), ("[", ",", "]")])
def test_a_pack_is_streamed(tmp_path, opening, between, closing):
    line = json.dumps({"grid": ["S" + "." * 999]})
    (tmp_path / "pack").write_text(opening + between.join([line] * 4000) + closing)
    tracemalloc.start()
    count = sum(1 for _ in entries(tmp_path / "pack"))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 4000
    assert peak < (tmp_path / "pack").stat().st_size / 4


def test_a_board_may_span_many_blocks():
    line = json.dumps({"note": '}"{\\' * 60_000, "grid": ["S" + "." * 200_000]})
    assert [width for _, width in outcomes(f"{line}\n{line}")] == [200_001] * 2


def test_read_takes_one_board_and_read_pack_any_number(tmp_path):
    (tmp_path / "one.txt").write_text("S.")
    assert [found.id for found in read_pack(tmp_path / "one.txt")] == ["one.txt"]
    (tmp_path / "two.jsonl").write_text("\n".join(LINES), "utf-8")
    with pytest.raises(BoardError, match="read_pack"):
        read(tmp_path / "two.jsonl")


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf\r\n", "empty"),
        (bytes(range(256)), "neither text nor"),
        (b"%PDF-1.7", "PDF files"),
        (b"PK\3\4junk", "damaged"),
        (b"\x89PNG\r\n\x1a\n", "damaged"),
    ],
)
def test_a_file_that_holds_no_board(tmp_path, data, said):
    (tmp_path / "file").write_bytes(data)
    with pytest.raises(BoardError, match=said):
        read(tmp_path / "file")


def test_a_file_that_cannot_be_read(tmp_path):
    for path, said in [
        (tmp_path / "gone", "no such file"),
        (tmp_path, "Cannot read"),
        ("\0", "no such"),
    ]:
        with pytest.raises(BoardError, match=said):
            read(path)


def test_options_are_checked(tmp_path):
    (tmp_path / "a").write_text("S.")
    for options in ({"format": "csv"}, {"job": "zip"}, {"start_pixel": (0, 0)}):
        with pytest.raises(BoardError):
            read(tmp_path / "a", **options)
    with pytest.raises(BoardError, match="from text"):
        Board.parse(tmp_path / "a")


def test_a_picture_is_known_by_its_content(tmp_path):
    level = board("#S##/..../..../#...")
    draw.save(level, tmp_path / "level.png")
    found = read((tmp_path / "level.png").rename(tmp_path / "level.txt"), job="stroke")
    assert (found, found.id) == (level, "level.txt")


def workbook(*sheets, painted=()):
    book, saved = Workbook(), BytesIO()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet() if number else book.active
        for row in rows:
            sheet.append(row)
    for name in painted:
        sheet[name].fill = PatternFill("solid", fgColor="000000")
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        workbook([[2, 0, 0], [1, 0, 0]]),
        workbook([["Level 1"], [], [None, 2.0, "0", False], [None, True, 0, 0]]),
        workbook([["Notes"], ["Made in May"]], [["S", ".", "."], ["#", ".", "."]], []),
        workbook([["S.."], ["#.."]]),
    ],
    ids=["numbers", "offset", "later sheet", "a row a cell"],
)
def test_spreadsheets(data):
    assert [entry.load() for entry in entries(BytesIO(data))] == [board("S../#..")]


def test_painted_cells_are_blocked():
    found = next(entries(BytesIO(workbook([["S", None, "E"]], painted=["A2", "B1"])))).load()
    assert found == board("S#E/#..")
    assert any("painted" in note for note in found.notes)


def test_each_sheet_is_a_board():
    assert outcomes(workbook([[2, 0, 0]], [[0, 2, 0, 0]])) == [("p:1", 3), ("p:2", 4)]


def test_small_boards_are_read_without_the_large_libraries():
    code = (
        "import sys; from onestroke import Board\n"
        "for text in ('2 2\\n\\n0 0', '211\\n011', '{\"grid\": [\"S\"]}', '+-+\\n|S|\\n+-+'):\n"
        "    Board.parse(text)\n"
        "print(sorted({'numpy', 'PIL', 'cv2', 'openpyxl'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"


@pytest.mark.parametrize("seed", range(12))
def test_a_line_cut_at_any_byte_spoils_no_other(seed):
    dice = random.Random(seed)
    keys = {"by": {"n": [1, {}]}, "walls": [[[0, 0], [0, 1]]], "note": "it's \\\"{ // 好", "n": 1.5}
    records = []
    for id in ("第一关}", "b", "第三关")[: 2 + seed % 2]:
        pairs = [("id", id), ("grid", ["S.", ".."]), *dice.sample(sorted(keys.items()), seed % 4)]
        records.append(dict(dice.sample(pairs, len(pairs))))
    lines = [json.dumps(record, ensure_ascii=False).encode() for record in records]
    forms = [(b"", b"\n", b"\n"), (b"", b"\r\n\r\n", b""), (b"[\n", b",\n", b"\n]")]
    opening, between, closing = forms[seed % 3]
    for at, line in enumerate(lines):
        for size in range(1, len(line)):
            cut = between.join([*lines[:at], line[:size] + b"\0", *lines[at + 1 :]])
            found = outcomes(opening + cut.replace(b"\0,", b"").replace(b"\0", b"") + closing)
            assert isinstance(found.pop(at)[1], str), line[:size]
            assert found == [(r["id"], 2) for r in records if r is not records[at]], line[:size]


@pytest.mark.parametrize("shift", range(0, 60, 7))
def test_a_cut_line_where_a_block_ends(shift):
    first = json.dumps({"grid": ["S"], "note": "." * (65_450 + shift)})
    found = outcomes(f'{first}\n{{"walls": [\n{{"id": "c", "by": {{}}, "grid": ["S."]}}\n')
    assert [found[0], found[2:]] == [("p:1", 1), [("c", 2)]]


@pytest.mark.parametrize("count", [1, 3])
def test_a_wrapper_need_not_indent_its_boards(count):
    text = '{"levels": [\n' + ",\n".join(LINES[:count]) + "\n]}"
    assert [width for _, width in outcomes(text)] == [1, 2, 3][:count]


def test_a_pipe_that_claims_to_seek_as_on_windows():
    class Pipe(BufferedReader):
        def seekable(self):
            return True

        def tell(self):
            return 0

        def seek(self, *_):
            return 4096  # how much is waiting; nothing moves

    code = "print(('.' * 999 + chr(10)) * 200, end='')"
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, bufsize=0) as child:
        assert next(entries(Pipe(child.stdout))).load().rows == 200


def test_the_short_way_through_a_pack_reads_as_the_long_one():
    cell, wall = [0, 1], [[0, 0], [0, 1]]
    values = {
        "grid": [*[["S..", "..E"], ["...", ".#."]] * 8, "S.", ["S.", ""], ["S.\n.."], [], {"S": 1}],
        "id": ["a", "", 7, None, []],
        "walls": [[wall], [wall], [], None, {}, "", [cell], [[[0, False], cell]], [[cell, cell]]],
        "checkpoints": [[[0, 0], [1, 2]], [cell], [], 0, {}, [[0, True]], [[0.0, 0]], ["01"]],
        **{key: [cell, [cell], "x", None] for key in ("start", "published", "via", "goal", "wall")},
        **{key: [True, 0, [[1, 1, 1]] * 2] for key in ("loop", "costs", "doubts", "map")},
    }

    def outcome(line, **options):
        try:
            found = next(entries(BytesIO(line * 2), **options)).load()
        except BoardError as error:
            return str(error)
        return found, found.to_dict(), found.notes, found.doubts, found.reading.format

    dice = random.Random(0)
    for _ in range(1500):
        keys = ["grid", *dice.sample(sorted(values), dice.randint(0, 2))]
        line = json.dumps({key: dice.choice(values[key]) for key in keys}).encode() + b"\n"
        assert outcome(line) == outcome(line, format="json"), line


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('<?xml version="1.0"?>\n<map version="1.10"><data>1,1,0</data></map>', "Tiled .* CSV"),
        ('{"height": 1,\n "infinite": false, "layers": [{"data": [1, 0]}]}', "Tiled .* CSV"),
        ('\ufeff  cell  ,E,W,N,S\r\n"(1, 1)",1,0,0,1', r"pyamaze .* \+--\+"),
        ('<?xml version="1.0"?>\n<svg width="9"/>', "SVG .* PNG"),
    ],
)
def test_another_format_is_named_with_the_way_on(text, said):
    with pytest.raises(BoardError, match=said):
        outcomes(text)


def test_levels_below_one_another_on_a_sheet():
    rows = [["Level 1"], [2, 0, 0], [0, 0, 0], [], ["Level 2"], [2, 0], [0, 0], [1, 0]]
    assert outcomes(workbook(rows)) == [("Level 1", 3), ("Level 2", 2)]
