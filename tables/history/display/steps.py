"""A settled round as a series of frames, each with the decision that the player faced there."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from tables import engine
from tables.coach import Decision
from tables.engine import Event, Move, Rules
from tables.engine.wording import describe_missed_insurance, describe_side_bets
from tables.felt.laying import lay_out
from tables.felt.pieces import FeltSeat
from tables.models import Round
from tables.strategy.links import calculator_url
from tables.strategy.values import Bar, bars_for
from tables.web.visibility import may_study

_INSURING = {Move.INSURE: "take insurance", Move.DECLINE: "decline insurance"}
_EVEN_MONEY = {Move.INSURE: "take even money", Move.DECLINE: "decline even money"}


class GradedMove(NamedTuple):
    decision: Decision
    bars: list[Bar]
    comment: str
    index_note: str
    calculator_url: str


class Frame(NamedTuple):
    upto: int  # how many of the round's steps have been taken
    caption: str
    graded_move: GradedMove | None


def replay_frames(row: Round, *, calculator: bool) -> list[Frame]:
    """A frame shows the cards that a move was chosen on, and its caption ends with that move."""
    round, rules = row.to_round(), row.session.to_table().rules
    decisions = zip(row.to_decisions(rules), round.move_bets, strict=True)
    frames = []
    for start, stop in pairwise([0, *_pauses(round), len(round.steps)]):
        sentences, graded_move = [_tell(round, rules, index) for index in range(start, stop)], None
        if stop < len(round.steps) and isinstance(round.steps[stop].action, Move):
            made, bet = next(decisions)
            sentences.append(_tell_move(made, round, round.steps[stop].hand or 0))
            graded_move = _graded_move(made, row, bet, calculator)
        caption = " ".join(filter(None, sentences)) or "The round is over."
        frames.append(Frame(stop, caption, graded_move))
    return frames


def decision_url(row: Round, index: int) -> str:
    """The replay, opened on one of the round's decisions. Each has a frame, and they come first."""
    return f"{row.get_absolute_url()}?step={index + 1}"


def _tell_move(made: Decision, round: engine.Round, hand: int) -> str:
    is_even_money = made.position.rules.has_even_money and made.position.total == 21
    done = (_EVEN_MONEY if is_even_money else _INSURING).get(made.move, made.move)
    return f"You {done} on hand {hand + 1}." if len(round.spots) > 1 else f"You {done}."


def _graded_move(made: Decision, row: Round, bet: int, calculator: bool) -> GradedMove:
    bars = bars_for(
        made.values,
        best=made.best,
        book=made.book,
        chosen=made.move,
        bet=bet,
        at_table=made.position,
    )
    url = calculator_url(made.position) if calculator else ""
    index_note = made.index_note if may_study(row) else made.index_rule
    return GradedMove(made, bars, made.comment(bet), index_note, url)


def _pauses(round: engine.Round) -> list[int]:
    """Stop before each move, before the hole card is turned, and before each dealer's draw."""
    pauses, dealt = [], round.opening_steps - 1
    for index, (previous, step) in enumerate(pairwise(round.steps), start=1):
        dealers_turn = index > dealt and step.action in (Event.REVEAL, Event.DEALER)
        # Standing changes nothing on the felt, so it gets no frame of its own.
        if isinstance(step.action, Move) or (
            dealers_turn and not isinstance(previous.action, Move)
        ):
            pauses.append(index)
    return pauses


def _tell(round: engine.Round, rules: Rules, index: int) -> str:
    """One of the dealer's steps as a sentence. The opening cards make one between them."""
    action, hand, card = round.steps[index]
    felt, dealt = lay_out(round, upto=index + 1), round.opening_steps - 1
    if index == dealt:
        *others, last = (laid.total for laid in felt.hands)
        totals = f"{', '.join(others)} and {last}" if others else last
        opening = f"You are dealt {totals}, and the dealer shows the {round.upcard.name}."
        news = [*describe_side_bets(round), describe_missed_insurance(round, rules)]
        return " ".join(filter(None, [opening, *news]))
    if card and index > dealt:
        if hand is None:
            return f"The dealer draws the {card.name} for {felt.dealer.total}."
        drawer = f"Hand {hand + 1} gets" if len(felt.hands) > 1 else "You get"
        return f"{drawer} the {card.name} for {felt.hands[hand].total}."
    match action:
        case Event.PEEK:
            return "The dealer peeks for blackjack."
        case Event.REVEAL:
            return f"The dealer turns over the {round.dealer.cards[0].name}: {felt.dealer.total}."
        case Event.REFILL:
            return "The shoe runs out, and the discards are shuffled in."
    return ""


def neighbours_of(row: Round, upto: int | None = None) -> list[FeltSeat]:
    """A live round's other seats, after `upto` steps of the player's. The record names nobody."""
    if row.turn is None:
        return []
    table = row.shoe.live_rounds.get(shoe_position=row.shoe_position).to_round()
    # A seat's round is its own steps and the dealer's, whose owner is None.
    own_steps = [at for at, owner in enumerate(table.order) if owner in (row.turn, None)]
    stop = own_steps[upto] if upto is not None and upto < len(own_steps) else None
    taken = Counter(table.order[:stop])
    rules = row.session.to_table().rules
    return [
        FeltSeat(
            f"Seat {turn + 1}", hands=lay_out(round, rules, upto=taken[turn] + taken[None]).hands
        )
        for turn, round in enumerate(table.seats)
        if turn != row.turn
    ]
