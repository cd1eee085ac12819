"""What a finished round adds to the books."""

from dataclasses import astuple

from django.utils import timezone

from tables import engine
from tables.coach import cell_of
from tables.engine import Move, Outcome, Score
from tables.models import Mistake, Round, Session

ROUND_RESULTS = ["outcome", "net", "bankroll_after", "skill", "graded", "errors", "settled_at"]
SESSION_COUNTERS = [
    *("rounds_played", "wins", "losses", "ties", "net", "biggest_win", "wagered"),
    *("graded", "errors", "skill", "skill_cents"),
]


def overall_outcome(round: engine.Round) -> Outcome:
    if len(round.hands) == 1 and (outcome := round.hands[0].outcome):
        return outcome
    return Outcome.WIN if round.net > 0 else Outcome.LOSE if round.net < 0 else Outcome.PUSH


def tally(session: Session, row: Round, round: engine.Round) -> None:
    """Fill in ROUND_RESULTS and SESSION_COUNTERS, without saving."""
    decisions = row.to_decisions()
    graded = [decision for decision in decisions if decision.grade]
    row.outcome, row.net, row.bankroll_after = overall_outcome(round), round.net, session.bankroll
    row.skill = sum(decision.skill for decision in graded)
    row.graded, row.errors = len(graded), sum(decision.is_error for decision in graded)
    row.settled_at = timezone.now()

    score = Score(session.wins, session.losses, session.ties)
    for outcome in filter(None, (hand.outcome for hand in round.hands)):
        score.add(outcome)
    session.rounds_played += 1
    session.wins, session.losses, session.ties = astuple(score)
    session.net += row.net
    session.biggest_win = max(session.biggest_win, row.net)
    session.wagered += row.bet
    session.graded += row.graded
    session.errors += row.errors
    session.skill += row.skill
    bets = zip(decisions, round.move_bets, strict=True)
    session.skill_cents += sum(decision.skill * bet for decision, bet in bets)


def record_mistakes(row: Round) -> None:
    Mistake.objects.bulk_create(
        Mistake(
            player_id=row.player_id,
            round=row,
            table=row.table,
            saved_name=row.session.saved_name,
            book_id=row.session.book_id,
            cell=""
            if decision.move is Move.INSURE
            else cell_of(decision.position.hand, decision.position.upcard).key,
            decision=decision.to_record(),
            cost=decision.cost,
            cost_cents=decision.cost * bet,
        )
        for decision, bet in zip(row.to_decisions(), row.decision_bets, strict=True)
        if decision.is_error
    )
