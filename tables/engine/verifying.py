"""Checking an exported history with nothing but the export. docs/exports.md has the format."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from .cards import parse_cards
from .checking import Mismatch, check_cards, check_commitment, check_fields, check_round
from .deck import Deck
from .errors import BlackjackError, Malformed
from .rules import Rules
from .shuffle import Seeds
from .table import Stakes, Table

EXPORT_FORMAT = 1

T = TypeVar("T")
Entry = dict[str, Any]

_KINDS = {int: "a whole number", str: "text", list: "a list", dict: "an object"}


class Verified(NamedTuple):
    rounds: int
    retired_shoes: int
    live_shoes: int


@dataclass
class _Sitting:
    """A session, as far as it has been replayed."""

    table: Table
    bankroll: int
    rounds: int = 0


def verify(export: Any, progress: Callable[[int], object] = lambda rounds: None) -> Verified:
    """Raise BlackjackError at the first thing that is wrong, going through in order of play."""
    if not isinstance(export, dict) or "format" not in export:
        raise Malformed('This is not a history export: it has no "format" number.')
    if (version := _field(export, "format", int)) != EXPORT_FORMAT:
        raise Malformed(f"This export is in format {version}. This release reads {EXPORT_FORMAT}.")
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
        _check_shoe(id, shoe, dealt_by[id], sittings)
        progress(len(dealt_by[id]))

    retired = sum(shoe.get("server_seed") is not None for shoe in shoes.values())
    return Verified(len(rounds), retired, len(shoes) - retired)


def _sit_down(session: Entry) -> _Sitting:
    rules = Rules().with_changes(_field(session, "rules", dict))
    amounts = ("starting_bankroll_cents", "min_bet_cents", "max_bet_cents")
    stakes = Stakes(*(_field(session, amount, int) for amount in amounts))
    slug = _field(session, "table", str)
    return _Sitting(Table(slug, slug, rules, stakes), stakes.bankroll)


def _check_shoe(
    id: int, shoe: Entry, rounds: dict[int, Entry], sittings: dict[int, _Sitting]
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
