"""A settled round as a series of frames, each with the decision that the player faced there."""

from itertools import pairwise
from typing import NamedTuple

from tables import engine
from tables.coach import Decision
from tables.engine import Event, Move
from tables.models import Round
from tables.web.felt import lay_out
from tables.web.links import calculator_url
from tables.web.values import Bar, bars_for

_OPENING_CARDS = 4


class GradedMove(NamedTuple):
    decision: Decision
    bars: list[Bar]
    comment: str
    calculator_url: str


class Frame(NamedTuple):
    upto: int  # how many of the round's steps have been taken
    caption: str
    graded_move: GradedMove | None


def may_study(row: Round) -> bool:
    """The calculator and the drills show the unseen cards, which would help in ranked play."""
    return not row.ranked or row.shoe.is_retired


def replay_frames(row: Round, *, calculator: bool) -> list[Frame]:
    round, decisions = row.to_round(), iter(row.to_decisions())
    frames = []
    for start, stop in pairwise([0, *_pauses(round), len(round.steps)]):
        caption = " ".join(filter(None, (_tell(round, index) for index in range(start, stop))))
        to_move = stop < len(round.steps) and isinstance(round.steps[stop].action, Move)
        graded_move = _graded_move(next(decisions), row.bet, calculator) if to_move else None
        frames.append(Frame(stop, caption, graded_move))
    return frames


def _graded_move(made: Decision, bet: int, calculator: bool) -> GradedMove:
    bars = bars_for(made.values, best=made.best, book=made.book, chosen=made.move, bet=bet)
    url = calculator_url(made.position) if calculator else ""
    return GradedMove(made, bars, made.comment(bet), url)


def _pauses(round: engine.Round) -> list[int]:
    """Stop before each move, before the hole card is turned, and before each dealer's draw."""
    pauses, turned = [], False
    for index, (previous, step) in enumerate(pairwise(round.steps), start=1):
        if step.action is Event.REVEAL:
            turned = True
            # Standing changes nothing on the felt, so it gets no frame of its own.
            if not isinstance(previous.action, Move):
                pauses.append(index)
        elif isinstance(step.action, Move) or (turned and previous.action is not Event.REFILL):
            pauses.append(index)
    return pauses


def _tell(round: engine.Round, index: int) -> str:
    """One step as a sentence. The four opening cards make one between them."""
    action, hand, card = round.steps[index]
    felt = lay_out(round, upto=index + 1)
    if card:
        dealt = sum(step.card is not None for step in round.steps[: index + 1])
        if dealt < _OPENING_CARDS:
            return ""
        if dealt == _OPENING_CARDS:
            return f"You are dealt {felt.hands[0].total}, and the dealer shows the {card.name}."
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
        case Move.INSURE | Move.DECLINE:
            return f"You {'take' if action is Move.INSURE else 'decline'} insurance."
    return f"You {action}."
