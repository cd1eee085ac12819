"""The way in for several players at one shoe."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from .dealer import Dealer
from .deck import Deck
from .errors import IllegalBet, IllegalMove, Malformed, check_format
from .hand import Hand
from .moves import Move
from .round import Round, Step
from .seat import PlayerSeat
from .spot import Bet
from .table import Table

SHARED_ROUND_FORMAT = 1


@dataclass
class SharedRound:
    """Each seat's round, which reads like a solo one, and the order in which steps were taken."""

    seats: list[Round]
    order: list[int | None]  # whose each step was: a seat's index, or None for the dealer

    @property
    def dealer(self) -> Hand:
        return self.seats[0].dealer

    @property
    def settled(self) -> bool:
        return self.seats[0].settled

    @property
    def opening_steps(self) -> int:
        """How many of the table's steps the deal took."""
        others = sum(len(round.spots) for round in self.seats[1:])
        return self.seats[0].opening_steps + 2 * others

    @property
    def steps(self) -> list[tuple[int | None, Step]]:
        """Every step at the table, each with its owner."""
        own = [(step for step in round.steps if step.hand is not None) for round in self.seats]
        dealers = (step for step in self.seats[0].steps if step.hand is None)
        return [(seat, next(dealers if seat is None else own[seat])) for seat in self.order]

    def to_record(self) -> dict[str, Any]:
        return {
            "format": SHARED_ROUND_FORMAT,
            "seats": [round.to_record() for round in self.seats],
            "order": list(self.order),
        }

    @classmethod
    def from_record(cls, record: dict[str, Any]) -> "SharedRound":
        check_format(record["format"], SHARED_ROUND_FORMAT, "round")
        seats = [Round.from_record(seat) for seat in record["seats"]]
        for round in seats:
            round.dealer = seats[0].dealer
        return cls(seats, list(record["order"]))


class SharedGame:
    """A seat for each bankroll, in the order of play. Pass `round` to resume one."""

    def __init__(
        self, table: Table, deck: Deck, bankrolls: Sequence[int], round: SharedRound | None = None
    ) -> None:
        if not 1 <= len(bankrolls) <= table.rules.max_seats:
            raise Malformed(f"With these rules a table has 1 to {table.rules.max_seats} seats.")
        self.table = table
        self.deck = deck
        self.round = round
        self.seats = [
            PlayerSeat(table, deck, bankroll=bankroll, round=round.seats[index] if round else None)
            for index, bankroll in enumerate(bankrolls)
        ]

    @property
    def to_act(self) -> list[int]:
        """The seats with a decision to make: one in play, but several for insurance."""
        return [index for index, seat in enumerate(self.seats) if seat.legal_moves]

    def deal(self, bets: Sequence[int | Bet | Sequence[Bet]]) -> SharedRound:
        """Take each seat's bet in cents, or its spots' bets, and deal. It may be over at once."""
        if len(bets) != len(self.seats):
            raise Malformed("Each seat needs one bet.")
        dealer = Dealer(self.seats)
        spots = [own if isinstance(own, Sequence) else [Bet.of(own)] for own in bets]
        if sum(map(len, spots)) > (most := self.table.rules.max_seats):
            raise IllegalBet(f"With these rules a table has {most} hands at most.")
        self.round = SharedRound(dealer.deal(spots), dealer.order)
        return self.round

    def play(self, seat: int, move: Move) -> SharedRound:
        if self.round is None or seat not in range(len(self.seats)):
            raise IllegalMove("That seat has no hand in play.")
        Dealer(self.seats, self.round.order).play(seat, move)
        return self.round
