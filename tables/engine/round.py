"""One round as data: what is on the table, and every step that led there."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from .cards import Card, format_cards, parse_cards
from .errors import check_format
from .hand import Hand
from .moves import Move, Outcome

ROUND_FORMAT = 1


class Phase(StrEnum):
    INSURANCE = "insurance"
    PLAYING = "playing"
    WAITING = "waiting"  # for another seat
    SETTLED = "settled"


class Event(StrEnum):
    """A step that the dealer takes. The player's steps are moves."""

    CARD = "card"  # to one of the player's hands
    HOLE = "hole"
    DEALER = "dealer"  # the upcard or a draw
    PEEK = "peek"
    REVEAL = "reveal"
    REFILL = "refill"


_ACTIONS: dict[str, Event | Move] = {action.value: action for action in (*Event, *Move)}


class Step(NamedTuple):
    action: Event | Move
    hand: int | None = None
    card: Card | None = None


@dataclass
class Round:
    bet: int
    hands: list[Hand]
    dealer: Hand = field(default_factory=Hand)  # in deal order: any hole card comes first
    phase: Phase = Phase.PLAYING
    active: int = 0
    insurance: int = 0
    insurance_payout: int = 0
    steps: list[Step] = field(default_factory=list)

    @property
    def settled(self) -> bool:
        return self.phase is Phase.SETTLED

    @property
    def hand(self) -> Hand:
        """The hand whose turn it is."""
        return self.hands[self.active]

    @property
    def has_hole_card(self) -> bool:
        return any(step.action is Event.HOLE for step in self.steps)

    @property
    def upcard(self) -> Card:
        # Without a hole card the dealer holds just the upcard until the round is over.
        if not self.settled:
            return self.dealer.cards[-1]
        return self.dealer.cards[1 if self.has_hole_card else 0]

    @property
    def face_down(self) -> list[Card]:
        """The hole card, until it is turned."""
        return [] if self.settled else self.dealer.cards[:-1]

    @property
    def moves(self) -> list[Move]:
        return [step.action for step in self.steps if isinstance(step.action, Move)]

    @property
    def cards(self) -> list[Card]:
        """Every card of the round, in deal order."""
        return [step.card for step in self.steps if step.card]

    @property
    def staked(self) -> int:
        return self.insurance + sum(hand.bet for hand in self.hands)

    @property
    def payout(self) -> int:
        return self.insurance_payout + sum(hand.payout for hand in self.hands)

    @property
    def net(self) -> int:
        return self.payout - self.staked

    def to_record(self) -> dict[str, Any]:
        """The round as plain JSON data. docs/commands.md describes the format."""
        return {
            "format": ROUND_FORMAT,
            "phase": self.phase.value,
            "active": self.active,
            "bet_cents": self.bet,
            "insurance_cents": self.insurance,
            "insurance_payout_cents": self.insurance_payout,
            "dealer": format_cards(self.dealer.cards),
            "dealer_total": self.dealer.total,
            "hands": [
                {
                    "cards": format_cards(hand.cards),
                    "total": hand.total,
                    "bet_cents": hand.bet,
                    "outcome": hand.outcome and hand.outcome.value,
                    "payout_cents": hand.payout,
                }
                for hand in self.hands
            ],
            "steps": [
                [action.value, hand, card and str(card)] for action, hand, card in self.steps
            ],
        }

    @classmethod
    def from_record(cls, record: dict[str, Any]) -> "Round":
        check_format(record["format"], ROUND_FORMAT, "round")
        return cls(
            bet=record["bet_cents"],
            hands=[
                Hand(
                    cards=parse_cards(hand["cards"]),
                    bet=hand["bet_cents"],
                    from_split=len(record["hands"]) > 1,
                    outcome=hand["outcome"] and Outcome(hand["outcome"]),
                    payout=hand["payout_cents"],
                )
                for hand in record["hands"]
            ],
            dealer=Hand(parse_cards(record["dealer"])),
            phase=Phase(record["phase"]),
            active=record["active"],
            insurance=record["insurance_cents"],
            insurance_payout=record["insurance_payout_cents"],
            steps=[
                Step(_ACTIONS[action], hand, card and Card.parse(card))
                for action, hand, card in record["steps"]
            ],
        )
