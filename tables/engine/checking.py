"""Checking what was recorded against what the seeds and the rules give."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from .cards import Card
from .deck import Deck
from .errors import BlackjackError, Malformed, check_format, quoted
from .game import BlackJackGame
from .moves import Move
from .replaying import play_through
from .round import Round
from .shared import SharedGame, SharedRound
from .shuffle import commitment
from .table import Table

# Every round record has these. A later format only adds keys, which older records lack.
_FIRST_KEYS = {
    *("phase", "active", "bet_cents", "insurance_cents", "insurance_payout_cents"),
    *("dealer", "dealer_total", "hands", "steps"),
}


class Mismatch(BlackjackError):
    """A record that the seeds or the rules contradict."""


def check_commitment(server_seed: str, committed: str) -> None:
    if not server_seed.isascii() or commitment(server_seed) != committed:
        raise Mismatch("The server seed does not hash to the commitment.")


def check_cards(recorded: Sequence[Card], due: Sequence[Card], source: str) -> None:
    """`source` names what the due cards come from, such as "the seeds"."""
    for place, (card, due_card) in enumerate(zip(recorded, due, strict=False), start=1):
        if card != due_card:
            raise Mismatch(f"Card {place} is recorded as {card}, but {source} give {due_card}.")
    if len(recorded) != len(due):
        raise Mismatch(f"{len(recorded)} cards are recorded, but {source} give {len(due)}.")


def check_round(table: Table, deck: Deck, record: Mapping[str, Any], *, bankroll: int) -> Round:
    """Play a round's bet and moves again, and compare all of its record, open or settled.

    `bankroll` is the cents held before the bet. `deck` is left ready for the next round.
    """
    try:
        bet = record["bet_cents"]
        moves = [Move(action) for action, _, _ in record["steps"] if action in tuple(Move)]
    except (KeyError, TypeError, ValueError):
        raise Malformed('It needs "bet_cents", and "steps" of three items each.') from None
    if type(bet) is not int:
        raise Malformed(f'"bet_cents" must be a whole number, not {quoted(bet)}.')

    round = play_through(BlackJackGame(table, deck, bankroll=bankroll), bet, moves)
    due = round.to_record()
    latest = due.pop("format")
    check_format(record.get("format"), latest, "round")
    if record["format"] < latest:
        due = {key: value for key, value in due.items() if key in _FIRST_KEYS or key in record}
    # Steps go first: a wrong card there is the cause of whatever else differs.
    check_fields(record, {"steps": due["steps"]} | due)
    return round


def check_shared_round(table: Table, deck: Deck, record: Any, bankrolls: Any) -> SharedRound:
    """The same for every seat of a shared round. `bankrolls` has each seat's cents."""
    try:
        recorded = SharedRound.from_record(record)
        bets, steps = [round.bet for round in recorded.seats], recorded.steps
    except BlackjackError:  # A ValueError too, but it names its own cause.
        raise
    except (AttributeError, LookupError, StopIteration, TypeError, ValueError):
        raise Malformed('It needs "seats", each a round record, and their "order".') from None
    if type(bankrolls) is not list or any(type(cents) is not int for cents in bets + bankrolls):
        raise Malformed("Each seat's bet and bankroll must be a whole number.")

    game = SharedGame(table, deck, bankrolls)
    round = game.deal(bets)
    for seat, step in steps:
        if seat is not None and isinstance(step.action, Move):
            game.play(seat, step.action)
    check_fields(record, round.to_record())
    return round


def check_fields(recorded: Any, due: Any, path: str = "") -> None:
    """Compare JSON data, and name the first place that differs. Extra keys do not count."""
    if recorded == due:
        return
    if isinstance(due, dict) and isinstance(recorded, Mapping):
        for key, value in due.items():
            check_fields(recorded.get(key), value, f"{path}.{key}" if path else key)
        return
    if isinstance(due, list) and isinstance(recorded, list):
        for index, pair in enumerate(zip(recorded, due, strict=False)):
            check_fields(*pair, f"{path}[{index}]")
        if len(recorded) != len(due):
            raise Mismatch(f"{path} has {len(recorded)} items, but the replay gives {len(due)}.")
        return
    raise Mismatch(f"{path} is recorded as {_shown(recorded)}, but the replay gives {_shown(due)}.")


def _shown(value: Any) -> str:
    text = json.dumps(value)
    return text if len(text) <= 60 else f"{text[:60]}..."
