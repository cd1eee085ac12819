"""A player's history as JSON, which `verify` can check. docs/exports.md has the format."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, TypeVar

from tables.engine import format_cards
from tables.engine.verifying import EXPORT_FORMAT
from tables.models import LiveRound, Round, Session, Shoe
from tables.strategy.counts import Count
from tables.web.visibility import is_revealed, is_sealed

from .bets import with_counts
from .snapshot import Snapshot

Row = TypeVar("Row")

_DECISION_KEYS = ("move", "book", "best", "values", "skill", "grade", "index")
# Only times need help. Django's encoder would drop the milliseconds when they are zero.
_encode = json.JSONEncoder(default=lambda time: f"{time:%Y-%m-%dT%H:%M:%S.%f}"[:-3] + "Z").encode


def json_export(snapshot: Snapshot) -> Iterator[str]:
    """Each session, shoe and round has a line of its own."""
    yield (
        f'{{"format": {EXPORT_FORMAT}, "player": {json.dumps(snapshot.player.display_name)}, '
        f'"exported_at": {_encode(snapshot.taken_at)}'
    )
    yield from _array("sessions", snapshot.sessions(), _session)
    yield from _array("shoes", snapshot.shoes(), partial(_shoe, snapshot))
    yield from _array("rounds", map(with_counts, snapshot.rounds()), lambda it: _round(*it))
    yield "}\n"


def _array(
    name: str, batches: Iterable[Sequence[Row]], describe: Callable[[Row], dict[str, Any]]
) -> Iterator[str]:
    yield f',\n"{name}": ['
    separator = "\n"
    for batch in batches:
        yield separator + ",\n".join(_encode(describe(row)) for row in batch)
        separator = ",\n"
    yield "\n]"


def _session(session: Session) -> dict[str, Any]:
    return {
        "id": session.pk,
        "table": session.table,
        "saved_name": session.saved_name,
        "mode": session.mode.lower(),
        "rules": session.to_table().rules.to_dict(),
        "starting_bankroll_cents": session.starting_bankroll,
        "min_bet_cents": session.min_bet,
        "max_bet_cents": session.max_bet,
        "started_at": session.started_at,
        "ended_at": session.ended_at,
        **({"match_format": session.match_format} if session.match_format else {}),
        **({"hard_cells": session.hard_cells} if session.hard_cells else {}),
    }


def _shoe(snapshot: Snapshot, shoe: Shoe) -> dict[str, Any]:
    deck = shoe.to_deck()
    public = {
        "id": shoe.pk,
        "session": shoe.session_id,
        "decks": shoe.decks,
        "commitment": shoe.commitment,
        "client_seed": shoe.client_seed,
        # A counting match's round begins in mid-shoe.
        "dealt": format_cards(deck.in_play if shoe.reason == Shoe.Reason.MATCH else deck.dealt),
    }
    if shoe.is_shared:
        public |= _shared(shoe, snapshot.table_rounds(shoe))
    # As the export began. A close in mid-download would reveal only a match's later seeds.
    if shoe.session and is_sealed(shoe.session, snapshot.taken_at):
        return public | {"seed_held_until": shoe.session.entry.match.closes_at}
    return public | {"server_seed": shoe.server_seed} if is_revealed(shoe) else public


def _shared(shoe: Shoe, rounds: list[LiveRound]) -> dict[str, Any]:
    """`dealt` stops where these rounds do: a later one may be open, with its hole card down."""
    cards = [step.card for row in rounds for _, step in row.to_round().steps if step.card]
    return {
        "dealt": format_cards(cards),
        "sent_seeds": shoe.sent_seeds,
        "table_rounds": [
            {"shoe_position": row.shoe_position, "bankrolls_cents": row.bankrolls, **row.record}
            for row in rounds
        ],
    }


def _round(row: Round, count: Count | None) -> dict[str, Any]:
    return {
        "id": row.pk,
        "session": row.session_id,
        "shoe": row.shoe_id,
        "number": row.number,
        "table": row.table,
        **({} if row.turn is None else {"shoe_position": row.shoe_position, "turn": row.turn}),
        "dealt_at": row.dealt_at,
        "settled_at": row.settled_at,
        **row.record,
        "net_cents": row.net,
        "bankroll_after_cents": row.bankroll_after,
        "skill": row.skill,
        "decisions": [
            {key: made[key] for key in _DECISION_KEYS if key in made} for made in row.decisions
        ],
        "running_count": count and count.running,
        "true_count": count and count.true,
        "cards_unseen": count and count.cards,
        "shift": count and count.shift,
    }
