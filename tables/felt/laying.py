"""Rounds laid out from their stored steps."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from tables.engine import (
    Card,
    Event,
    Hand,
    Move,
    Outcome,
    Phase,
    Round,
    SharedRound,
    Step,
    describe_result,
)
from tables.engine.wording import won_as_charlie

from .pieces import Felt, FeltSeat, Placed, Spot


def lay_out(round: Round, *, upto: int | None = None, since: int | None = None) -> Felt:
    """The felt after `upto` steps, by default all. Cards from step `since` on get beats."""
    steps = round.steps[:upto]
    seat = FeltSeat(mine=True, hands=[Spot(bet=round.bet)])
    felt = Felt(seats=[seat])
    for index, step in enumerate(steps):
        _take_step(felt, seat, round, step, is_new=since is not None and index >= since)

    if round.settled and len(steps) == len(round.steps):
        _settle(felt, seat, round)
    elif len(seat.hands) > 1:
        coming = round.steps[len(steps) :]
        turn = coming[0].hand if coming else round.active
        if turn is not None:
            seat.hands[turn].active = True
    return felt


def lay_out_shared(
    round: SharedRound,
    seats: Sequence[FeltSeat],
    dealt_to: Sequence[int | None] | None = None,
    *,
    since: int | None = None,
) -> Felt:
    """Deal a shared round to named seats. `since` counts the steps of the whole table.

    `dealt_to` says where in `seats` each seat of the round is, if some are sitting it out.
    None is a player who has gone, and whose cards are not shown.
    """
    felt = Felt(seats=[replace(seat, hands=[]) for seat in seats])
    places = dealt_to or range(len(round.seats))
    playing = [FeltSeat() if place is None else felt.seats[place] for place in places]
    for seat, own in zip(playing, round.seats, strict=True):
        seat.hands.append(Spot(bet=own.bet))
    for index, (owner, step) in enumerate(round.steps):
        is_new = since is not None and index >= since
        # The dealer's steps are the same in every seat's round.
        _take_step(felt, playing[owner or 0], round.seats[owner or 0], step, is_new=is_new)

    for seat, own in zip(playing, round.seats, strict=True):
        seat.turn = own.phase in (Phase.INSURANCE, Phase.PLAYING)
        if own.settled:
            _settle(felt, seat, own)
        elif seat.turn and len(seat.hands) > 1:
            seat.hands[own.active].active = True
    return felt


def lay_out_hand(
    hand: Iterable[Card], upcard: Card, *, from_split: bool, hole: bool = True
) -> Felt:
    """A hand against an upcard, with no round behind it."""
    mine = Spot([Placed(card) for card in hand], from_split=from_split)
    dealer = Spot([Placed(None), Placed(upcard)] if hole else [Placed(upcard)])
    for spot in (mine, dealer):
        spot.count()
    return Felt(dealer, [FeltSeat(mine=True, hands=[mine])])


def _take_step(felt: Felt, seat: FeltSeat, round: Round, step: Step, *, is_new: bool) -> None:
    beat = 0
    if is_new and (step.card or step.action in (Event.PEEK, Event.REVEAL)):
        beat = felt.beats = felt.beats + 1
    felt.moving = is_new
    if isinstance(step.action, Move) and not felt.dealer.cards[0].peeked:
        felt.peeked, felt.lost_insurance = False, 0  # Play has gone on, so it is old news.
    spot = felt.dealer if step.hand is None else seat.hands[step.hand]
    match step.action:
        case Event.HOLE:
            spot.cards.append(Placed(None, beat))
        case Event.CARD | Event.DEALER:
            spot.cards.append(Placed(step.card, beat))
            spot.cards[-1].total = spot.count()
            if step.hand is not None and Hand(spot.shown).is_bust:  # others may yet be playing
                spot.outcome, spot.outcome_label = Outcome.BUST, "Bust"
        case Event.PEEK:
            spot.cards[0].peeked = beat
            if not round.dealer.is_blackjack:
                _sweep_insurance(felt)
        case Event.REVEAL:
            hole = spot.cards[0]
            hole.card, hole.turned = round.dealer.cards[0], beat
            hole.total = spot.count()
        case Event.REFILL:
            felt.refilled = True
        case Move.INSURE:
            seat.insurance = round.insurance
        case Move.DOUBLE:
            spot.bet += round.bet
            spot.doubled = True
        case Move.SPLIT:
            second = Spot([spot.cards.pop()], round.bet, from_split=True)
            second.cards[0].total, spot.from_split = second.count(), True
            spot.count()
            seat.hands.insert((step.hand or 0) + 1, second)


def _sweep_insurance(felt: Felt) -> None:
    felt.peeked, felt.lost_insurance = True, felt.mine.insurance
    for seat in felt.seats:
        seat.insurance = 0


def _settle(felt: Felt, seat: FeltSeat, round: Round) -> None:
    felt.settled, felt.peeked, seat.net = True, False, round.net
    if seat.mine:
        felt.result, felt.net = describe_result(round), round.net
    for spot, hand in zip(seat.hands, round.hands, strict=True):
        spot.outcome, spot.net = hand.outcome, hand.payout - hand.bet
        charlie = won_as_charlie(hand, round.dealer)
        spot.outcome_label = "Charlie" if charlie else str(hand.outcome).capitalize()
