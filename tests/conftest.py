import signal
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and `nohup` a hang-up. So would every process that a
# test starts, unless they are handled here.
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
    signal.signal(signal.SIGHUP, lambda *_: None)


def pytest_itemcollected(item):
    if {"browser", "other"} & set(getattr(item, "fixturenames", ())):
        item.add_marker("browser")


@pytest.fixture(scope="session")
def shared():
    """The folder of other people's levels, mazes and pictures, which is no part of the project."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("needs the collection of real boards in ../shared")
    return folder
