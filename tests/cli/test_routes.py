import pytest
from PIL import Image

RING = "S../.#./..E"
TERRAIN = "maze terrain.csv --format costs"


def test_costs_and_waypoints_reach_the_json_and_the_map(onestroke):
    record = onestroke(f"{TERRAIN} --waypoints --json").record
    assert (record["cost"], record["waypoints"][0], record["waypoints"][-1]) == (
        24,
        [0, 0],
        [7, 13],
    )
    told = onestroke(f"{TERRAIN} --waypoints --ascii").out
    assert "8 8 8 8 8" in told and told.count("+") == len(record["waypoints"])


def test_costs_that_are_no_digits_are_shown_as_levels(onestroke):
    told = onestroke("maze - --format costs", "0.5 0.5/40 0.5").out
    key = "The digits are levels of cost: 1 stands for 0.5, and 9 for 40."
    assert told.splitlines()[1:3] == ["9 ※", key]


def test_the_way_to_the_nearest_cell(onestroke):
    assert "Moves: RR" in onestroke("maze -", "S..#E").out
    done = onestroke("maze - --json --nearest --width 2", "S..#E./...#..")
    assert (done.status, done.record["to_nearest"]) == (1, {"moves": "R"})


@pytest.mark.parametrize("method", ["bfs", "astar", "dijkstra"])
def test_a_trace_has_a_frame_for_each_cell_expanded(onestroke, method):
    done = onestroke(f"maze - --method {method} --trace --json", RING)
    assert done.err.count("Expansion") == done.record["expanded"] >= 5
    assert "? ◆ o\n◆ × o\no o o" in done.err


def test_a_trace_has_a_frame_for_each_backtrack(onestroke):
    done = onestroke("solve level15.txt --method backtrack --trace --json")
    assert done.err.count("is a dead end") == done.record["backtracks"] > 0
    assert onestroke("solve level15.txt --method backtrack --attempts 2").status == 3


@pytest.mark.parametrize(
    ("line", "board"), [("maze - --method bfs", RING), ("solve - --method backtrack", "S./.E")]
)
def test_a_search_is_filmed(onestroke, line, board):
    onestroke(f"{line} -o search.gif", board)
    with Image.open("search.gif") as film:
        assert film.n_frames >= 8


def test_a_picture_shows_all_the_orders(onestroke, folder):
    onestroke("maze best-of-24.txt --all-orders -o all.svg")
    assert (folder / "all.svg").read_text("utf-8").count(" backtrack") == 24
    assert onestroke("maze - --all-orders -o best.gif", "SE").status == 0


def test_dear_ground_is_drawn_darker(onestroke):
    onestroke("maze - --format costs -o map.png", "1 1 1 1/1 1 1 1/1 3 9 1/1 1 1 1/" * 2)
    with Image.open("map.png") as image:
        left = (image.width - 4 * 64) // 2
        blues = [image.getpixel((left + 64 * col + 4, 40 + 64 * 2 + 4))[2] for col in range(3)]
    assert 255 == blues[0] > blues[1] > blues[2]


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ("RRDD", {"status": "solved", "cost": 4, "least": 4}),
        ("DURRDD", {"status": "solved", "cost": 6, "least": 4}),
        ("RD", {"move": 2, "message": "Move 2 runs into the blocked cell (1, 1)."}),
        ("U", {"move": 1, "message": "Move 1 leaves the board."}),
        ("RR", {"move": 2, "message": "The route stops at (0, 2), which is not an end."}),
    ],
)
def test_a_route_is_checked(onestroke, moves, expected):
    done = onestroke(f"check - --route --json --moves {moves}", RING)
    assert expected.items() <= done.record.get("fault", done.record).items()
    assert done.status == ("move" in expected)


def test_a_checked_route_may_not_cross_a_thin_wall(onestroke):
    board = '{"grid": ["SE", ".."], "walls": [[[0, 0], [0, 1]]]}'
    assert "crosses a wall" in onestroke("check - --route --moves R", board).out
    assert "no route is better" in onestroke("check - --route --moves DRU", board).out


def test_a_pack_is_answered_alike_on_threads(onestroke, write_pack):
    write_pack(100)
    one, three = (
        onestroke(f"maze many.jsonl --json --start 0 0 --end 2 2 --threads {n}") for n in (1, 3)
    )
    assert one.records == three.records and len(one.records) == 100


@pytest.mark.parametrize("option", ["--width 2", "--method bfs", "--waypoints"])
def test_depth_first_takes_no_option_of_a_best_route(onestroke, option):
    assert onestroke(f"maze - --order URDL {option}", RING).is_refusal("cannot go with --order")
