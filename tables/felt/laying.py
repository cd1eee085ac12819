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
    Rules,
    SharedRound,
    Step,
    describe_result,
)
from tables.engine.wording import (
    describe_insurance,
    describe_missed_insurance,
    describe_side_bets,
    label_of,
    took_even_money,
)

from .pieces import Felt, FeltHand, FeltSeat, FeltSideBet, Placed

_INSURANCE_MOVES = (Move.INSURE, Move.DECLINE)


def lay_out(
    round: Round, rules: Rules | None = None, *, upto: int | None = None, since: int | None = None
) -> Felt:
    """The felt after `upto` steps, by default all. Cards from step `since` on get beats."""
    steps = round.steps[:upto]
    seat = FeltSeat(mine=True, hands=_bare_hands(round))
    felt = Felt(seats=[seat])
    last_dealt = round.opening_steps - 1 if round.side_bets else None
    for index, step in enumerate(steps):
        is_new = since is not None and index >= since
        _take_step(felt, seat, round, step, is_new=is_new)
        if index == last_dealt:
            _pay_side_bets(felt, [(seat, round)], is_new=is_new)

    coming = round.steps[len(steps) :]
    if not coming:
        _tell_of_the_deal(felt, round, rules)
    if round.settled and not coming:
        _settle(felt, seat, round, rules)
    elif len(seat.hands) > 1:
        turn = coming[0].hand if coming else round.active
        if turn is not None:
            seat.hands[turn].active = True
    return felt


def lay_out_before(round: Round, move: int) -> Felt:
    """The felt as it stood at one of the round's decisions, counted from 0."""
    moves = [at for at, step in enumerate(round.steps) if isinstance(step.action, Move)]
    return lay_out(round, upto=moves[move])


def lay_out_shared(
    round: SharedRound,
    seats: Sequence[FeltSeat],
    dealt_to: Sequence[int | None] | None = None,
    *,
    rules: Rules | None = None,
    since: int | None = None,
) -> Felt:
    """Deal a shared round to named seats. `since` counts the steps of the whole table.

    `dealt_to` says where in `seats` each seat of the round is, if some are sitting it out.
    None is a player who has gone, and whose cards are not shown.
    """
    felt = Felt(seats=[replace(seat, hands=[]) for seat in seats])
    places = dealt_to or range(len(round.seats))
    playing = [FeltSeat() if place is None else felt.seats[place] for place in places]
    seated = list(zip(playing, round.seats, strict=True))
    for seat, own in seated:
        seat.hands = _bare_hands(own)
    last_dealt = round.opening_steps - 1
    for index, (owner, step) in enumerate(round.steps):
        is_new = since is not None and index >= since
        # The dealer's steps are the same in every seat's round.
        _take_step(felt, playing[owner or 0], round.seats[owner or 0], step, is_new=is_new)
        if index == last_dealt and any(own.side_bets for own in round.seats):
            _pay_side_bets(felt, seated, is_new=is_new)

    for seat, own in seated:
        seat.turn = own.phase in (Phase.INSURANCE, Phase.PLAYING)
        if seat.mine:
            _tell_of_the_deal(felt, own, rules)
        if own.settled:
            _settle(felt, seat, own, rules)
        elif seat.turn and len(seat.hands) > 1:
            seat.hands[own.active].active = True
    return felt


def lay_out_hand(
    hand: Iterable[Card], upcard: Card, *, from_split: bool, hole: bool = True
) -> Felt:
    """A hand against an upcard, with no round behind it."""
    mine = FeltHand([Placed(card) for card in hand], from_split=from_split)
    dealer = FeltHand([Placed(None), Placed(upcard)] if hole else [Placed(upcard)])
    for laid in (mine, dealer):
        laid.count()
    return Felt(dealer, [FeltSeat(mine=True, hands=[mine])])


def _bare_hands(round: Round) -> list[FeltHand]:
    return [
        FeltHand(
            bet=spot.bet,
            number=index + 1 if len(round.spots) > 1 else 0,
            spot=index,
            side_bets=[FeltSideBet(side.kind, side.bet) for side in spot.side_bets],
        )
        for index, spot in enumerate(round.spots)
    ]


def _pay_side_bets(felt: Felt, seated: Sequence[tuple[FeltSeat, Round]], *, is_new: bool) -> None:
    """All in one beat."""
    felt.beats += is_new
    beat = felt.beats if is_new else 0
    for seat, round in seated:
        for hand, spot in zip(seat.hands, round.spots, strict=True):
            hand.side_bets = [
                FeltSideBet(side.kind, side.bet, side.net, side.prize, beat)
                for side in spot.side_bets
            ]


def _tell_of_the_deal(felt: Felt, round: Round, rules: Rules | None) -> None:
    if any(move not in _INSURANCE_MOVES for move in round.moves):
        return
    felt.no_insurance = describe_missed_insurance(round, rules) if rules else ""
    if round.side_bets and not round.settled:
        felt.side_bets = " ".join(describe_side_bets(round))
        felt.side_win = max(sum(side.net for side in round.side_bets), 0)


def _take_step(felt: Felt, seat: FeltSeat, round: Round, step: Step, *, is_new: bool) -> None:
    beat = 0
    if is_new and (step.card or step.action in (Event.PEEK, Event.REVEAL)):
        beat = felt.beats = felt.beats + 1
    felt.moving = is_new
    if isinstance(step.action, Move) and not felt.dealer.cards[0].peeked:
        felt.peeked, felt.lost_insurance = False, 0  # Play has gone on, so it is old news.
    laid = felt.dealer if step.hand is None else seat.hands[step.hand]
    match step.action:
        case Event.HOLE:
            laid.cards.append(Placed(None, beat))
        case Event.CARD | Event.DEALER:
            laid.cards.append(Placed(step.card, beat))
            laid.cards[-1].total = laid.count()
            if step.hand is not None and len(laid.cards) > 2 and Hand(laid.shown).is_bust:
                laid.outcome, laid.outcome_label = Outcome.BUST, "Bust"
        case Event.PEEK:
            laid.cards[0].peeked = beat
            if not round.dealer.is_blackjack:
                _sweep_insurance(felt)
        case Event.REVEAL:
            hole = laid.cards[0]
            hole.card, hole.turned = round.dealer.cards[0], beat
            hole.total = laid.count()
        case Event.REFILL:
            felt.refilled = True
        case Move.INSURE:
            seat.insurance += round.spots[laid.spot].insurance
        case Move.DOUBLE:
            laid.bet *= 2
            laid.doubled = True
        case Move.SPLIT:
            second = FeltHand([laid.cards.pop()], laid.bet, from_split=True, spot=laid.spot)
            second.cards[0].total, laid.from_split = second.count(), True
            laid.count()
            seat.hands.insert((step.hand or 0) + 1, second)
            for number, each in enumerate(seat.hands, start=1):
                each.number = number


def _sweep_insurance(felt: Felt) -> None:
    felt.peeked, felt.lost_insurance = True, felt.mine.insurance
    for seat in felt.seats:
        seat.insurance = 0


def _settle(felt: Felt, seat: FeltSeat, round: Round, rules: Rules | None) -> None:
    felt.settled, felt.peeked, seat.net = True, False, round.net
    if seat.mine:
        felt.result, felt.net = describe_result(round, rules), round.net
        felt.other_bets = " ".join(describe_insurance(round, rules) + describe_side_bets(round))
    for laid, hand in zip(seat.hands, round.hands, strict=True):
        laid.outcome, laid.net = hand.outcome, hand.payout - hand.bet
        laid.outcome_label = label_of(round, hand, rules)
        if took_even_money(round, hand, rules):
            laid.outcome, laid.net, laid.even_money = Outcome.WIN, hand.bet, True
