"""Checking an exported history with nothing but the export. docs/exports.md has the format."""

from collections.abc import Callable
from typing import Any, NamedTuple

from tables.engine.errors import Malformed, check_format, prefix_errors

from .entries import Entry, entries_of, named
from .sessions import check_one_is_open, read_session
from .shared import check_shared_shoe
from .shoes import check_shoe, is_held

EXPORT_FORMAT = 2


class Verified(NamedTuple):
    rounds: int
    retired_shoes: int
    live_shoes: int  # those that have dealt a round, whose order cannot be checked yet


def verify(export: Any, progress: Callable[[int], object] = lambda rounds: None) -> Verified:
    """Raise BlackjackError at the first thing that is wrong, going through in order of play."""
    if not isinstance(export, dict) or "format" not in export:
        raise Malformed('This is not a history export: it has no "format" number.')
    check_format(export["format"], EXPORT_FORMAT, "export")
    listed, shoes, rounds = (entries_of(export, name) for name in ("sessions", "shoes", "rounds"))

    sessions = {}
    for id, entry in listed.items():
        with prefix_errors(f"Session {id}"):
            sessions[id] = read_session(entry)
    dealt_by: dict[int, dict[int, Entry]] = {id: {} for id in shoes}
    for id, round in rounds.items():
        with prefix_errors(f"Round {id}"):
            named(round, "shoe", dealt_by)[id] = round
    for id, shoe in shoes.items():
        if "table_rounds" in shoe:
            check_shared_shoe(id, shoe, dealt_by[id], sessions)
        else:
            check_shoe(id, shoe, dealt_by[id], sessions, export.get("exported_at"))
        progress(len(dealt_by[id]))
    check_one_is_open(sessions)

    retired = sum(shoe.get("server_seed") is not None for shoe in shoes.values())
    live = len({session.live_shoe for session in sessions.values()} - {None})
    return Verified(len(rounds), retired, live)


def held_shoes(export: Entry) -> int:
    """How many of a verified export's shoes dealt a round, and are held for an open match."""
    return sum(is_held(shoe) and bool(shoe["dealt"]) for shoe in export["shoes"])
