"""The public interface. Lines may be added here, and may gain options, but none may be lost."""
# ruff: noqa: E501

import inspect
import re
import subprocess
import sys

import onestroke

SIGNATURES = """
Audit
Board
Board.from_array(free, *, start?, end?, walls=(), checkpoints=(), loop=False, id?, costs?)
Board.parse(text, *, format?, blocked?, job?, encoding?)
Board.replace(self, *, start?, end?, loop?)
BoardError
Coverage
Doubt
DoubtWarning
Edit
Fault
Field
GaveUp
Hint
Mistake
Pathfinder
Pose
Reason
Repair
Result
Route
Tour
Trip
Walks
audit(boards, *, sort=False, timeout?)
check(board, moves, *, start?, route=False)
count(board, *, routes=False, start?, end?, loop?, timeout?, memory?)
coverage(path, *, radius, width, resolution?, dock?, keep_out?, speed=0.3, turn=2, robots=1, battery?, ignore_yaw=False, keep_margin=False, seed?, timeout?)
depth_first(board, order='URDL', *, start?, end?, timeout?)
distances(board, start?, *, diagonal=False, timeout?, width=1)
draw
draw.save(thing, path, *, lang='en', job?, title?, paper?, per_page?, trace=False)
draw.svg(thing, *, lang='en', job?)
generate
generate.campaign(count, *, kind='level', size=(4, 4), to?, include=(), seed?, timeout?, map=map)
generate.level(rows?, cols?, *, difficulty?, holes?, walls=0, mask?, symmetry?, template?, unique=True, hidden_end=False, seed?, timeout?)
generate.maze(rows, cols, *, style='depth-first', braid?, blocks=False, instructive?, seed?, timeout?)
generate.pack(make, count, *, seed?, map=map, kept=())
generate.zip(rows?, cols?, *, difficulty?, holes?, walls=0, numbers?, mask?, symmetry?, template?, unique=True, seed?, timeout?)
grade(board, *, timeout?)
hint(board, moves?, *, level=3, start?, timeout?)
read(path, *, format?, blocked?, job?, encoding?, start_pixel?, end_pixel?, cell?, ignore_yaw=False, keep_margin=False)
read_pack(path, *, format?, blocked?, job?, encoding?, cell?, ignore_yaw=False, keep_margin=False)
repair(board, *, unique=True, edits?, timeout?)
run_pack(function, boards, *, jobs?, executor?)
score(board, *, timeout?)
shortest(board, start?, end?, diagonal=False, *, timeout?, width=1, method?)
shortest_many(board, pairs, *, diagonal=False, threads?, width=1, timeout?)
solutions(board, *, routes=False, start?, end?, loop?, timeout?)
solve(board, *, timeout?, seed?, start?, end?, loop?, method='exact', attempts?, threads?)
tour(board, *, start?, end?, loop?, seed?, timeout?, threads?)
walks(board, *, start?, end?, loop?, timeout?)
"""

ATTRIBUTES = {
    "Board": "checkpoints cols costs doubts ends frame free_count from_array from_dict grid id is_free loop notes of"
    " parse reading replace rows start to_array to_dict walls",
    "Fault": "message move to_dict",
    "Hint": "at_risk board can_win cells complete crossed deduction doubts fewest kept level links"
    " message mistake next notes reason start status to_dict undo why",
    "Reason": "cells kind message to_dict",
    "Result": "attempts backtracks board cells cost dead_ends doubts message moves nearest notes of path reason seed start"
    " status to_array to_dict",
}


def signatures():
    modules = {"": onestroke, "draw.": onestroke.draw, "generate.": onestroke.generate}
    things = {
        at + name: getattr(module, name)
        for at, module in modules.items()
        for name in module.__all__
    }
    for name in "parse", "from_array", "replace":
        things[f"Board.{name}"] = getattr(onestroke.Board, name)
    for name, thing in sorted(things.items()):
        if inspect.isroutine(thing):
            parameters = inspect.signature(thing).parameters.values()
            bare = inspect.Signature([p.replace(annotation=p.empty) for p in parameters])
            yield name + re.sub(
                "=None|<class '|'>", lambda found: "?" * ("=" in found[0]), str(bare)
            )
        else:
            yield name


def test_names_and_signatures():
    assert list(signatures()) == SIGNATURES.strip().splitlines()


def test_attributes():
    for name, pinned in ATTRIBUTES.items():
        kind = getattr(onestroke, name)
        found = {*dir(kind), *kind.__dataclass_fields__}
        assert sorted(name for name in found if name[0] != "_") == pinned.split()


def test_errors():
    assert issubclass(onestroke.BoardError, ValueError)
    assert not issubclass(onestroke.GaveUp, ValueError)


def test_solving_imports_no_library():
    code = "import sys, onestroke as o; o.solve(o.Board.parse('S.\\n..')); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "PIL", "cv2", "pysat", "click", "rich", "fastapi"} & set(loaded)
