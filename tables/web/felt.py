"""A round as it lies on the felt, built from its stored steps and without the hole card."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from tables.engine import Card, Event, Hand, Move, Outcome, Round, Step, describe_result


@dataclass
class Placed:
    """A beat is a card's turn in the animation. Cards that were already there have none."""

    card: Card | None  # None while face down
    dealt: int = 0
    turned: int = 0
    total: str = ""  # what the hand shows once this card has landed

    @property
    def is_new(self) -> bool:
        return bool(self.dealt or self.turned)


@dataclass
class Spot:
    """The place of one hand."""

    cards: list[Placed] = field(default_factory=list)
    bet: int = 0
    from_split: bool = False
    active: bool = False
    outcome: Outcome | None = None
    net: int = 0

    @property
    def total(self) -> str:
        shown = [placed.card for placed in self.cards if placed.card]
        if [card.value for card in shown] == [1]:
            return "ace"
        return Hand(shown, from_split=self.from_split).label if shown else ""


@dataclass
class Felt:
    dealer: Spot
    hands: list[Spot]
    insurance: int = 0
    refilled: bool = False
    result: str = ""  # empty until the round is over
    net: int = 0
    beats: int = 0


def lay_out(round: Round, *, upto: int | None = None, since: int | None = None) -> Felt:
    """The felt after `upto` steps, by default all. Cards from step `since` on get beats."""
    steps = round.steps[:upto]
    felt = Felt(Spot(), [Spot(bet=round.bet)])
    for index, step in enumerate(steps):
        beat = 0
        if since is not None and index >= since and (step.card or step.action is Event.REVEAL):
            beat = felt.beats = felt.beats + 1
        _take_step(felt, round, step, beat)

    if round.settled and len(steps) == len(round.steps):
        felt.result, felt.net = describe_result(round), round.net
        for spot, hand in zip(felt.hands, round.hands, strict=True):
            spot.outcome, spot.net = hand.outcome, hand.payout - hand.bet
    elif len(felt.hands) > 1:
        coming = round.steps[len(steps) :]
        turn = coming[0].hand if coming else round.active
        if turn is not None:
            felt.hands[turn].active = True
    return felt


def lay_out_hand(hand: Iterable[Card], upcard: Card, *, from_split: bool) -> Felt:
    """A hand against an upcard, with no round behind it."""
    mine = Spot([Placed(card) for card in hand], from_split=from_split)
    return Felt(Spot([Placed(None), Placed(upcard)]), [mine])


def _take_step(felt: Felt, round: Round, step: Step, beat: int) -> None:
    spot = felt.dealer if step.hand is None else felt.hands[step.hand]
    match step.action:
        case Event.HOLE:
            spot.cards.append(Placed(None, beat))
        case Event.CARD | Event.DEALER:
            spot.cards.append(Placed(step.card, beat))
            spot.cards[-1].total = spot.total
        case Event.REVEAL:
            hole = spot.cards[0]
            hole.card, hole.turned = round.dealer.cards[0], beat
            hole.total = spot.total
        case Event.REFILL:
            felt.refilled = True
        case Move.INSURE:
            felt.insurance = round.insurance
        case Move.DOUBLE:
            spot.bet += round.bet
        case Move.SPLIT:
            second = Spot([spot.cards.pop()], round.bet, from_split=True)
            second.cards[0].total, spot.from_split = second.total, True
            felt.hands.insert((step.hand or 0) + 1, second)
