"""The examples in docstrings may use `Board` without importing it."""

import pytest

from onestroke import Board


@pytest.fixture(autouse=True, scope="session")
def _board_in_doctests(doctest_namespace):
    doctest_namespace["Board"] = Board
