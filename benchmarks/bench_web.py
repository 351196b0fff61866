"""The page's server under a bounded load on loopback."""

from statistics import median

from benchmarks.measure import seconds, table, times
from tests.web.crowd import CLIENTS, burdens, crowd, small_solve
from tests.web.running import Server, eventually


def main():
    with Server() as server:
        quiet = [small_solve(server.client) for _ in range(50)]
        eventually(lambda: not server.busy())
        before = server.memory()
        tally, waits = crowd(server, requests=len(burdens()))
        eventually(lambda: not server.busy())
        after = server.memory()
    table(
        f"{CLIENTS} clients, each making every kind of request once (target: no 500)",
        ["request", "HTTP status", "times"],
        [
            (kind, status or "client left", n)
            for (kind, status), n in sorted(tally.items(), key=str)
        ],
    )
    table(
        "A small solve over HTTP, by the wall clock (target: each is answered)",
        ["server", "solves", "median", "slowest"],
        [
            (name, len(found), seconds(median(found)), seconds(max(found)))
            for name, found in (("quiet", quiet), ("under that load", waits))
        ],
    )
    table(
        "Resident memory of the server and its workers (target: back where it was)",
        ["before", "after", "ratio"],
        [(f"{before / 1e6:.0f} MB", f"{after / 1e6:.0f} MB", times(after / before))],
    )
