"""Checking an exported history with nothing but the export. docs/exports.md has the format."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, astuple, dataclass
from datetime import datetime
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

from .cards import parse_cards
from .checking import (
    Mismatch,
    check_cards,
    check_commitment,
    check_fields,
    check_format,
    check_round,
)
from .deck import Deck
from .errors import BlackjackError, Malformed, quoted
from .rules import Rules
from .shuffle import Seeds
from .table import TABLES, Stakes, Table

EXPORT_FORMAT = 1

T = TypeVar("T")
Entry = dict[str, Any]

_KINDS = {int: "a whole number", str: "text", list: "a list", dict: "an object"}
_STAKES = ("starting_bankroll_cents", "min_bet_cents", "max_bet_cents")


class Verified(NamedTuple):
    rounds: int
    retired_shoes: int
    live_shoes: int  # those that have dealt a round, whose order cannot be checked yet


@dataclass
class _Sitting:
    """A session, as far as it has been replayed."""

    table: Table
    bankroll: int
    has_ended: bool
    mode: str
    rounds: int = 0
    live_shoe: int | None = None


def verify(export: Any, progress: Callable[[int], object] = lambda rounds: None) -> Verified:
    """Raise BlackjackError at the first thing that is wrong, going through in order of play."""
    if not isinstance(export, dict) or "format" not in export:
        raise Malformed('This is not a history export: it has no "format" number.')
    check_format(export["format"], EXPORT_FORMAT, "export")
    sessions, shoes, rounds = (_entries(export, name) for name in ("sessions", "shoes", "rounds"))

    sittings = {}
    for id, session in sessions.items():
        with _blaming(f"Session {id}"):
            sittings[id] = _sit_down(session)
    dealt_by: dict[int, dict[int, Entry]] = {id: {} for id in shoes}
    for id, round in rounds.items():
        with _blaming(f"Round {id}"):
            _named(round, "shoe", dealt_by)[id] = round
    for id, shoe in shoes.items():
        _check_shoe(id, shoe, dealt_by[id], sittings, export.get("exported_at"))
        progress(len(dealt_by[id]))
    _check_one_is_open(sittings)

    retired = sum(shoe.get("server_seed") is not None for shoe in shoes.values())
    live = sum(sitting.live_shoe is not None for sitting in sittings.values())
    return Verified(len(rounds), retired, live)


def held_shoes(export: Entry) -> int:
    """Of a verified export: how many dealt a round, and have their seeds held for a match."""
    return sum(_is_held(shoe) and bool(shoe["dealt"]) for shoe in export["shoes"])


def _sit_down(session: Entry) -> _Sitting:
    rules = Rules().with_changes(_field(session, "rules", dict))
    stakes = Stakes(*(_field(session, amount, int) for amount in _STAKES))
    slug = _field(session, "table", str)
    table, mode = Table(slug, slug, rules, stakes), str(session.get("mode"))
    if slug != "custom":
        _check_named(table, is_match=mode == "match")
    elif mode == "ranked":
        raise Mismatch("It is marked as ranked, which a custom table never is.")
    return _Sitting(table, stakes.bankroll, session.get("ended_at") is not None, mode)


def _check_named(table: Table, *, is_match: bool) -> None:
    """Compares whole rule sets, so a rule that an older export lacks counts as its default."""
    if (named := TABLES.get(table.slug)) is None:
        raise Mismatch(f"There is no table called {quoted(table.slug)}.")
    if is_match and table.stakes == named.with_flat_bets().stakes:
        named = named.with_flat_bets()
    recorded, due = (
        asdict(each.rules) | dict(zip(_STAKES, astuple(each.stakes), strict=True))
        for each in (table, named)
    )
    for name, value in due.items():
        if recorded[name] != value:
            raise Mismatch(
                f"{name} is recorded as {json.dumps(recorded[name])}, "
                f"but at {named.name} it is {json.dumps(value)}."
            )


def _check_one_is_open(sittings: dict[int, _Sitting]) -> None:
    """Alone, that is. A match or a live table is played beside that session."""
    solo = {id: each for id, each in sittings.items() if each.mode not in ("match", "live")}
    played = [id for id, sitting in solo.items() if sitting.rounds]
    for id, following in pairwise(played):
        if not sittings[id].has_ended:
            raise Mismatch(f"Session {id}: It has no end, yet session {following} came after it.")


def _check_shoe(
    id: int, shoe: Entry, rounds: dict[int, Entry], sittings: dict[int, _Sitting], exported_at: Any
) -> None:
    with _blaming(f"Shoe {id}"):
        sitting = _named(shoe, "session", sittings)
        decks = sitting.table.rules.decks
        if _field(shoe, "decks", int) != decks:
            raise Mismatch(f'"decks" differs from the session\'s rules, which say {decks}.')
        deck = _deck_of(shoe, decks, has_rounds=bool(rounds))
    for round_id, round in rounds.items():
        where = f"number {sitting.rounds + 1} of session {shoe['session']}, shoe {id}"
        with _blaming(f"Round {round_id} ({where})"):
            _replay(round, shoe["session"], sitting, deck)
    with _blaming(f"Shoe {id}"):
        check_cards(parse_cards(shoe["dealt"]), deck.dealt, "its rounds")
        if rounds and sitting.live_shoe is not None:
            raise Mismatch(f"It came after shoe {sitting.live_shoe}, which has no server seed.")
        if sitting.mode == "match" and len(rounds) > 1:
            raise Mismatch("It dealt several rounds, and in a match each has its own shoe.")
        if _is_held(shoe):
            _check_held(shoe, sitting, exported_at)
        elif shoe.get("server_seed") is None:
            _check_still_in_play(sitting, deck)
            if rounds:
                sitting.live_shoe = id


def _is_held(shoe: Entry) -> bool:
    return "seed_held_until" in shoe and shoe.get("server_seed") is None


def _check_held(shoe: Entry, sitting: _Sitting, exported_at: Any) -> None:
    """Only a match holds a seed back, and only until it closes."""
    until = shoe["seed_held_until"]
    if sitting.mode != "match":
        raise Mismatch("Its server seed is missing, and only a match can hold one back.")
    if until is None and not shoe["dealt"]:  # The match has not started.
        return
    try:
        is_open = datetime.fromisoformat(until) >= datetime.fromisoformat(exported_at)
    except (TypeError, ValueError):
        raise Malformed('"seed_held_until" and "exported_at" must be times.') from None
    if not is_open:
        raise Mismatch("Its server seed is missing, though its match had closed.")


def _check_still_in_play(sitting: _Sitting, deck: Deck) -> None:
    """Or taking a seed out of the file would excuse any cards."""
    if sitting.mode == "match":
        raise Mismatch("Its server seed is missing, and is not held for an open match.")
    if sitting.has_ended:
        raise Mismatch("Its server seed is missing, though its session has ended.")
    if sitting.table.rules.needs_shuffle(deck.position):
        raise Mismatch("Its server seed is missing, though its cut card has come out.")


def _deck_of(shoe: Entry, decks: int, *, has_rounds: bool) -> Deck:
    """The order that the seeds give. While the server seed is secret, just the cards dealt."""
    dealt, committed = parse_cards(_field(shoe, "dealt", str)), _field(shoe, "commitment", str)
    if is_retired := shoe.get("server_seed") is not None:
        check_commitment(_field(shoe, "server_seed", str), committed)
    if not (dealt or has_rounds):
        return Deck(decks)
    if not is_retired:
        for card, copies in Counter(dealt).items():
            if copies > decks:
                raise Mismatch(f"{card} is dealt {copies} times, and the shoe holds {decks}.")
        return Deck.stacked(dealt)
    deck = Deck(decks, Seeds(shoe["server_seed"], _field(shoe, "client_seed", str)))
    # A refill depends on where the last round began, so its cards are compared after the replay.
    check_cards(dealt[: deck.size], deck.shoe[: len(dealt)], "the seeds")
    return deck


def _replay(round: Entry, session_id: int, sitting: _Sitting, deck: Deck) -> None:
    sitting.rounds += 1
    if (number := _field(round, "number", int)) != sitting.rounds:
        raise Mismatch(f"It is numbered {number}, so a round is missing or out of order.")
    played = check_round(sitting.table, deck, round, bankroll=sitting.bankroll)
    if not played.settled:
        raise Mismatch("Its moves stop before the round is over.")
    sitting.bankroll += played.net
    due = {
        "session": session_id,
        "table": sitting.table.slug,
        "net_cents": played.net,
        "bankroll_after_cents": sitting.bankroll,
        "decisions": [{"move": move.value} for move in played.moves],
    }
    check_fields(round, due)


@contextmanager
def _blaming(culprit: str) -> Iterator[None]:
    try:
        yield
    except BlackjackError as error:
        raise Mismatch(f"{culprit}: {error}") from None


def _entries(export: Entry, name: str) -> dict[int, Entry]:
    """A list's entries by id, oldest first."""
    entries: dict[int, Entry] = {}
    for index, entry in enumerate(_field(export, name, list)):
        if not isinstance(entry, dict) or type(entry.get("id")) is not int:
            raise Malformed(f'{name}[{index}] must be an object with a whole number as its "id".')
        if entries.setdefault(entry["id"], entry) is not entry:
            raise Malformed(f"{name}[{index}] repeats the id {entry['id']}.")
    return dict(sorted(entries.items()))


def _named(entry: Entry, key: str, known: dict[int, T]) -> T:
    if (id := _field(entry, key, int)) not in known:
        raise Mismatch(f"Its {key}, {id}, is not in the export.")
    return known[id]


def _field(entry: Entry, key: str, kind: type[T]) -> T:
    if type(value := entry.get(key)) is not kind:
        raise Malformed(
            f'"{key}" must be {_KINDS[kind]}.' if key in entry else f'"{key}" is missing.'
        )
    return value
