import pytest

from onestroke.counting import counter


@pytest.fixture
def short_search(monkeypatch):
    """Spares a test the seconds of search that follow a failed sweep."""
    monkeypatch.setattr(counter, "_LAST_SEARCH", 1_000_000)
