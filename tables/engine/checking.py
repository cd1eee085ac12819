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
from .round import ROUND_FORMAT, Round
from .shared import SharedGame, SharedRound
from .shuffle import commitment
from .side_bets import SideBet
from .spot import Bet
from .table import Table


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
    if not isinstance(record, Mapping):
        raise Malformed("It must be an object.")
    check_format(record.get("format"), ROUND_FORMAT, "round")
    try:
        moves = [Move(action) for action, _, _ in record["steps"] if action in tuple(Move)]
    except (KeyError, TypeError, ValueError):
        raise Malformed('It needs "steps" of three items each.') from None
    round = play_through(BlackJackGame(table, deck, bankroll=bankroll), _bets_in(record), moves)
    due = round.to_record()
    # Steps go first: a wrong card there is the cause of whatever else differs.
    check_fields(record, {"steps": due["steps"]} | due)
    return round


def check_match_bets(round: Round) -> None:
    if not round.is_plain:
        raise Mismatch("It has several hands or a side bet, and a match has neither.")


def check_shared_round(table: Table, deck: Deck, record: Any, bankrolls: Any) -> SharedRound:
    """The same for every seat of a shared round. `bankrolls` has each seat's cents."""
    try:
        recorded = SharedRound.from_record(record)
        bets, steps = [_bets_in(seat) for seat in record["seats"]], recorded.steps
    except BlackjackError:  # A ValueError too, but it names its own cause.
        raise
    except (AttributeError, LookupError, StopIteration, TypeError, ValueError):
        raise Malformed('It needs "seats", each a round record, and their "order".') from None
    if type(bankrolls) is not list or any(type(cents) is not int for cents in bankrolls):
        raise Malformed("Each seat's bankroll must be a whole number.")

    game = SharedGame(table, deck, bankrolls)
    round = game.deal(bets)
    for seat, step in steps:
        if seat is not None and isinstance(step.action, Move):
            game.play(seat, step.action)
    check_fields(record, round.to_record())
    return round


def _bets_in(record: Mapping[str, Any]) -> list[Bet]:
    try:
        first, *more = record.get("spots", [record])
        return [_bet_on(spot) for spot in (first, *more)]
    except BlackjackError:
        raise
    except (AttributeError, LookupError, TypeError, ValueError):
        raise Malformed('"spots" must be a list of spots, each with its bets.') from None


def _bet_on(spot: Mapping[str, Any]) -> Bet:
    sides = {SideBet.parse(side["name"]): _bet_cents(side) for side in spot.get("side_bets", ())}
    return Bet(_bet_cents(spot), sides, str(spot.get("circle", "")))


def _bet_cents(wager: Mapping[str, Any]) -> int:
    if "bet_cents" not in wager:
        raise Malformed('It needs "bet_cents".')
    if type(cents := wager["bet_cents"]) is not int:
        raise Malformed(f'"bet_cents" must be a whole number, not {quoted(cents)}.')
    return cents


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
