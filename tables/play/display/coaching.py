"""A round's grade, and what the coach says of the moves and bets at a practice table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tables.coach import Advice, Decision, Grade, worst_grade
from tables.coach.counting import signed_count
from tables.engine import PlayerSeat
from tables.engine.rules import CONTINUOUS
from tables.models import Round, Session, Shoe, load_book
from tables.simulator import Ramp
from tables.simulator.ramp import describe_bets
from tables.strategy.count_guides import guide_for
from tables.strategy.counts import Count, ShoeCounter
from tables.strategy.links import planner_url
from tables.strategy.values import Bar, Rank, bars_for, label_at_table, ranks_for

APPROXIMATE = " The shoe is nearly empty, so this is approximate and not graded."


class RoundGrade(NamedTuple):
    grade: Grade
    comment: str
    decision: Decision
    number: int  # of that decision in the round, from 1
    bet: int  # on its spot


class NextBet(NamedTuple):
    edge: float | None  # an estimate. None until custom rules have been worked out.
    by_ramp: str  # such as "2 × $50". Empty if the player has no ramp for this game.
    planner_url: str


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
        note = subject.reason_on(bet)
        note += f" For a counter: {subject.index_note}" if subject.index else ""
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


def next_bet_for(game: PlayerSeat, session: Session) -> NextBet | None:
    if game.rules.reshuffle_at == CONTINUOUS:  # Every round has a full shoe.
        return None
    count, guide = Count(game.unseen), guide_for(game.rules)
    ramp = session.player.ramp_for(game.rules)
    return NextBet(
        load_book(session.book_id).edge + guide.shift(count.unseen) if guide else None,
        describe_bets(ramp.bets_at(count.true, game.table, game.bankroll)) if ramp else "",
        planner_url(game.table),
    )


def off_ramp(game: PlayerSeat, ramp: Ramp | None, row: Round | None, live_shoe: Shoe) -> str:
    """Said of the latest bet while its round is played, or if the deal alone settled it."""
    if ramp is None or row is None or game.round is None or (row.is_settled and row.decisions):
        return ""
    if game.rules.reshuffle_at == CONTINUOUS:
        return ""
    shoe = live_shoe if row.shoe_id == live_shoe.pk else row.shoe
    count = ShoeCounter(shoe).at(row.shoe_position).true
    bets = tuple(spot.bet for spot in game.round.spots)
    due = ramp.bets_at(count, game.table, game.bankroll - game.net)
    # Alone at a table, no cards come out unless you bet. So the least bet is as good as none.
    if bets == (due or (game.table.stakes.min_bet,)):
        return ""
    return (
        f"Off your ramp: you bet {describe_bets(bets)} at a true count of "
        f"{signed_count(count)}, where it says {describe_bets(due)}."
    )
