"""One player's round as data: what is on the table, and every step that led there."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from .cards import Card, format_cards, parse_cards
from .errors import check_format
from .hand import Hand
from .moves import Move, Outcome
from .spot import SideWager, Spot

ROUND_FORMAT = 2  # 1 is for one spot with no side bet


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
    spots: list[Spot]
    hands: list[Hand]  # of all the spots, from left to right
    dealer: Hand = field(default_factory=Hand)  # in deal order: any hole card comes first
    phase: Phase = Phase.PLAYING
    active: int = 0
    steps: list[Step] = field(default_factory=list)

    @property
    def settled(self) -> bool:
        return self.phase is Phase.SETTLED

    @property
    def hand(self) -> Hand:
        """The hand whose turn it is."""
        return self.hands[self.active]

    @property
    def spot(self) -> Spot:
        """The spot whose turn it is."""
        return self.spots[self.hand.spot]

    def hands_on(self, spot: int) -> list[Hand]:
        return [hand for hand in self.hands if hand.spot == spot]

    @property
    def is_plain(self) -> bool:
        """Whether it has one spot and no side bet."""
        return len(self.spots) == 1 and not self.spots[0].side_bets

    @property
    def has_hole_card(self) -> bool:
        return any(step.action is Event.HOLE for step in self.steps)

    @property
    def opening_steps(self) -> int:
        """How many steps the deal took. Side bets are paid after the last of them."""
        cards = [index for index, step in enumerate(self.steps) if step.card]
        return cards[2 * len(self.spots) + self.has_hole_card] + 1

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
    def move_spots(self) -> list[int]:
        """The spot on which each of the moves was made."""
        spot_of, spots = list(range(len(self.spots))), []
        for action, hand, _ in self.steps:
            if isinstance(action, Move) and hand is not None:
                spots.append(spot_of[hand])
                if action is Move.SPLIT:
                    spot_of.insert(hand, spot_of[hand])
        return spots

    @property
    def move_bets(self) -> list[int]:
        """The initial bet behind each of the moves, which is the unit of its value."""
        return [self.spots[spot].bet for spot in self.move_spots]

    @property
    def cards(self) -> list[Card]:
        """Every card of the round, in deal order."""
        return [step.card for step in self.steps if step.card]

    @property
    def bet(self) -> int:
        """The initial bets together, without side bets."""
        return sum(spot.bet for spot in self.spots)

    @property
    def insurance(self) -> int:
        return sum(spot.insurance for spot in self.spots)

    @property
    def insurance_payout(self) -> int:
        return sum(spot.insurance_payout for spot in self.spots)

    @property
    def side_bets(self) -> list[SideWager]:
        return [side for spot in self.spots for side in spot.side_bets]

    @property
    def staked(self) -> int:
        return self.insurance + sum(wager.bet for wager in self._wagers)

    @property
    def payout(self) -> int:
        return self.insurance_payout + sum(wager.payout for wager in self._wagers)

    @property
    def _wagers(self) -> list[Hand | SideWager]:
        return [*self.hands, *self.side_bets]

    @property
    def net(self) -> int:
        return self.payout - self.staked

    def net_on(self, spot: int) -> int:
        """Of one spot's hands, insurance and side bets."""
        own = self.spots[spot]
        hands = sum(hand.payout - hand.bet for hand in self.hands_on(spot))
        return hands + own.insurance_payout - own.insurance + sum(it.net for it in own.side_bets)

    def to_record(self) -> dict[str, Any]:
        """The round as plain JSON data. docs/commands.md describes the format."""
        record: dict[str, Any] = {
            "format": 1,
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
        if not self.is_plain:
            record |= {"format": ROUND_FORMAT, "spots": [spot.to_record() for spot in self.spots]}
            for hand, written in zip(self.hands, record["hands"], strict=True):
                written["spot"] = hand.spot
        return record

    @classmethod
    def from_record(cls, record: dict[str, Any]) -> "Round":
        check_format(record["format"], ROUND_FORMAT, "round")
        spot_of = [hand.get("spot", 0) for hand in record["hands"]]
        return cls(
            spots=[Spot.from_record(spot) for spot in record.get("spots", [record])],
            hands=[
                Hand(
                    cards=parse_cards(hand["cards"]),
                    bet=hand["bet_cents"],
                    from_split=spot_of.count(spot) > 1,
                    outcome=hand["outcome"] and Outcome(hand["outcome"]),
                    payout=hand["payout_cents"],
                    spot=spot,
                )
                for hand, spot in zip(record["hands"], spot_of, strict=True)
            ],
            dealer=Hand(parse_cards(record["dealer"])),
            phase=Phase(record["phase"]),
            active=record["active"],
            steps=[
                Step(_ACTIONS[action], hand, card and Card.parse(card))
                for action, hand, card in record["steps"]
            ],
        )
