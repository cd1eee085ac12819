"""A drill's question on the felt and, only once it is answered, what to say about it."""

from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from tables.coach import Decision, Grade, hi_lo, running_count, true_count
from tables.engine import Card, Move, describe_rules
from tables.models import DailyAttempt, DailyPosition, Drill, load_book
from tables.play.display import HOTKEYS
from tables.web.felt import Felt, lay_out_hand
from tables.web.links import calculator_url
from tables.web.values import Bar, Rank, bars_for, ranks_for, signed_count

from .questions import Count, HandQuestion, value_lost

PLAYS = (Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT, Move.SURRENDER)
INSURANCE = (Move.INSURE, Move.DECLINE)


class Feedback(NamedTuple):
    tone: str  # right, fair or wrong
    headline: str
    line: str


class AnswerButton(NamedTuple):
    move: Move
    key: str
    legal: bool
    tone: str  # a verdict's, on the move played and on the one to play instead


@dataclass
class HandScene:
    felt: Felt
    prompt: str
    choices: list[AnswerButton]
    ranks: list[Rank]
    unseen: int
    count: Count
    rules: list[str]
    verdict: Feedback | None = None
    bars: list[Bar] | None = None
    reason: str = ""
    calculator: str = ""


@dataclass
class CountScene:
    prompt: str
    cards: list[Card]
    decks_unseen: str
    verdict: Feedback | None = None
    tally: list[tuple[Card, int]] | None = None  # the running count after each card


class DailyLine(NamedTuple):
    position: DailyPosition
    decision: Decision
    verdict: Feedback
    lost: float
    calculator: str


def hand_scene(drill: Drill) -> HandScene:
    question = drill.to_hand()
    position, (*hand, upcard) = question.position, question.cards
    running, unseen = running_count(position.unseen), sum(position.unseen)
    scene = HandScene(
        felt=lay_out_hand(hand, upcard, from_split=position.hands > 1),
        prompt=_prompt(question),
        choices=_choices(question, {}),
        ranks=ranks_for(position.unseen, position.rules.decks),
        unseen=unseen,
        count=Count(running, true_count(running, unseen)),
        rules=describe_rules(position.rules),
    )
    if drill.answer:
        advice, is_daily = drill.to_advice(), drill.kind == Drill.Kind.DAILY
        decision = advice.grade(Move(drill.answer))
        scene.verdict = verdict = _daily_verdict(decision) if is_daily else _verdict(decision)
        instead = {advice.best if is_daily else advice.book: "right"}
        tones = (instead if verdict.tone != "right" else {}) | {decision.move: verdict.tone}
        scene.choices, scene.reason = _choices(question, tones), advice.reason
        scene.calculator = calculator_url(position)
        scene.bars = bars_for(
            advice.values, best=advice.best, book=advice.book, chosen=decision.move
        )
    return scene


def count_scene(drill: Drill) -> CountScene:
    question = drill.to_count()
    start = f"The count so far is {signed_count(question.start)}."
    scene = CountScene(
        prompt=f"Same shoe. {start}" if question.earlier else "A new shoe. Count from 0.",
        cards=question.cards,
        decks_unseen=f"{question.decks_unseen:g} deck{'s' * (question.decks_unseen > 1)}",
    )
    if drill.answer:
        given, count = Count(*drill.answer), question.count()
        line = (
            f"The running count is {signed_count(count.running)}. "
            f"With {scene.decks_unseen} unseen, the true count is {signed_count(count.true)}."
        )
        said = f"You said {signed_count(given.running)} and {signed_count(given.true)}"
        scene.verdict = (
            Feedback("right", "Both right", line)
            if given == count
            else Feedback("wrong", said, line)
        )
        _, *totals = accumulate((hi_lo(card.value) for card in scene.cards), initial=question.start)
        scene.tally = list(zip(scene.cards, totals, strict=True))
    return scene


def daily_lines(attempt: DailyAttempt) -> list[DailyLine]:
    lines = []
    positions = DailyPosition.objects.filter(day=attempt.day).order_by("number")
    for position, move in zip(positions, attempt.moves, strict=True):
        decision = position.to_hand().advice(load_book(position.book_id)).grade(Move(move))
        verdict, calculator = _daily_verdict(decision), calculator_url(decision.position)
        lines.append(DailyLine(position, decision, verdict, value_lost(decision), calculator))
    return lines


def _prompt(question: HandQuestion) -> str:
    label = question.position.label
    after_split = ", after a split" if question.position.hands > 1 else ""
    asks = "Insurance?" if question.is_insurance else "Your move?"
    return f"{label.capitalize()}{after_split}. {asks}"


def _choices(question: HandQuestion, tones: dict[Move, str]) -> list[AnswerButton]:
    """Moves that are not open are there too, so that each button keeps its place."""
    return [
        AnswerButton(move, HOTKEYS[move], move in question.moves, tones.get(move, ""))
        for move in (INSURANCE if question.is_insurance else PLAYS)
    ]


def _verdict(decision: Decision) -> Feedback:
    book = f"The book says {decision.book.label.lower()}."
    if decision.grade and decision.is_error:
        cost = f"Your move costs {_bets(decision.cost)}."
        return Feedback("wrong", decision.grade.label, f"{book} {cost}")
    if decision.is_deviation:
        gain = f"With these cards your move gains {_bets(decision.skill)}."
        return Feedback("right", "Well spotted", f"{book} {gain}")
    return Feedback("right", "Right", book)


def _daily_verdict(decision: Decision) -> Feedback:
    """Book play can leave value on the table here, and is still not called wrong."""
    if decision.grade is Grade.BEST:
        return _verdict(decision)
    line = f"In this shoe “{decision.best.label}” is better by {_bets(value_lost(decision))}."
    if decision.grade and decision.is_error:
        return Feedback("wrong", decision.grade.label, line)
    return Feedback("fair", "Better than the book" if decision.is_deviation else "Book play", line)


def _bets(amount: float) -> str:
    return f"{amount:.3f} bets" if amount >= 0.001 else "under 0.001 bets"
