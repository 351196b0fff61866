"""JSON objects, as answers and boards are written."""

from typing import Any


def given(**values: Any) -> dict[str, Any]:
    """A record leaves out the keys that have no value."""
    return {key: value for key, value in values.items() if value is not None}


def beside(ours: dict[str, Any], users: dict[str, Any]) -> dict[str, Any]:
    """Both sets of keys. A user's whose name we need for another value moves into `keys`."""
    moved = {key: users[key] for key in ours if key in users and users[key] != ours[key]}
    if moved and "keys" in users:
        moved["keys"] = users["keys"]
    return ours | users | ours | given(keys=moved or None)


def as_lists(value: Any) -> Any:
    """Tuples within tuples, such as cells or links, as JSON has them."""
    return list(map(as_lists, value)) if isinstance(value, tuple) else value
