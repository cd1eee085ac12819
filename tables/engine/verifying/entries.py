"""Reading an export's entries, and saying which of them is at fault."""

from typing import Any, TypeVar

from tables.engine.checking import Mismatch
from tables.engine.errors import Malformed

T = TypeVar("T")
Entry = dict[str, Any]

_KINDS = {int: "a whole number", str: "text", list: "a list", dict: "an object"}


def entries_of(export: Entry, name: str) -> dict[int, Entry]:
    """A list's entries by id, oldest first."""
    entries: dict[int, Entry] = {}
    for index, entry in enumerate(field(export, name, list)):
        if not isinstance(entry, dict) or type(entry.get("id")) is not int:
            raise Malformed(f'{name}[{index}] must be an object with a whole number as its "id".')
        if entries.setdefault(entry["id"], entry) is not entry:
            raise Malformed(f"{name}[{index}] repeats the id {entry['id']}.")
    return dict(sorted(entries.items()))


def named(entry: Entry, key: str, known: dict[int, T]) -> T:
    if (id := field(entry, key, int)) not in known:
        raise Mismatch(f"Its {key}, {id}, is not in the export.")
    return known[id]


def field(entry: Entry, key: str, kind: type[T]) -> T:
    if type(value := entry.get(key)) is not kind:
        raise Malformed(
            f'"{key}" must be {_KINDS[kind]}.' if key in entry else f'"{key}" is missing.'
        )
    return value
