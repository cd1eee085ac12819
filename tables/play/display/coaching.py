"""A round's grade, and the coach beside a practice table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tables.coach import Advice, Decision, Grade, worst_grade
from tables.engine import PlayerSeat
from tables.strategy.counts import Count
from tables.strategy.values import Bar, Rank, bars_for, label_at_table, ranks_for

from .wagering import NextBet

APPROXIMATE = " The shoe is nearly empty, so this is approximate and not graded."


class RoundGrade(NamedTuple):
    grade: Grade
    comment: str
    decision: Decision
    number: int  # of that decision in the round, from 1
    bet: int  # on its spot


@dataclass
class Coaching:
    ranks: list[Rank]
    count: Count
    bars: Sequence[Bar] = ()
    note: str = ""
    best: str = ""  # the move to make now
    next_bet: NextBet | None = None


def grade_round(
    decisions: list[Decision], bets: Sequence[int], *, ranked: bool = False
) -> RoundGrade | None:
    """The round's grade, and the decision most worth a look. Ranked play is told no count."""
    if (grade := worst_grade(decisions)) is None:
        return None
    # The costliest error, or else the best deviation, or else the last of the lowest grade.
    number, notable = max(
        enumerate(decisions, 1),
        key=lambda it: (it[1].is_error, abs(it[1].skill), it[1].grade is grade, it[0]),
    )
    bet = bets[number - 1]
    comment = notable.comment(bet)
    if notable.follows_index and notable.move is not notable.book:
        praise = comment if notable.is_deviation else "That follows its index."
        comment = f"{praise} {notable.index_rule if ranked else notable.index_note}"
    elif grade is Grade.GOOD and not comment:
        best = label_at_table(notable.best, notable.position)
        comment = f"You played the book. In this shoe, “{best}” was worth more."
    return RoundGrade(grade, comment, notable, number, bet)


def coaching_for(
    game: PlayerSeat, subject: Advice | Decision | None = None, bet: int = 0
) -> Coaching:
    """The subject is the open decision, or between rounds one that was made, on this bet."""
    count = Count(game.unseen)
    coaching = Coaching(ranks_for(count.unseen, game.rules.decks), count)
    chosen = None
    if isinstance(subject, Advice):
        note = subject.reason + (f" For a counter: {subject.index_note}" if subject.index else "")
        coaching.best = label_at_table(subject.best, subject.position)
        coaching.note = note + (APPROXIMATE if subject.approximate else "")
    elif subject:
        coaching.note, chosen = f"Last round: {subject.position.label}.", subject.move
    if subject:
        coaching.bars = bars_for(
            subject.values,
            best=subject.best,
            book=subject.book,
            chosen=chosen,
            bet=bet,
            at_table=subject.position,
        )
    return coaching
