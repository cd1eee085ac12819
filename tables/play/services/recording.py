"""The one way that a round is graded and stored: alone, in a match or at a live table."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from django.db import transaction

from tables.coach import advise
from tables.engine import IllegalMove, Move, PlayerSeat
from tables.models import Round, Session, Shoe, load_book
from tables.strategy.count_guides import guide_for
from tables.web.visibility import holds_grades

from .seats import Stale
from .settling import ROUND_RESULTS, SESSION_COUNTERS, record_mistakes, tally


def new_round_row(session: Session, shoe: Shoe, bet: int) -> Round:
    """The session's next round, not yet saved. Call before the shoe's new position is."""
    session.rounds_dealt += 1
    return Round(
        session=session,
        shoe=shoe,
        number=session.rounds_dealt,
        shoe_position=shoe.position,
        player_id=session.player_id,
        table=session.table,
        ranked=session.ranked,
        bet=bet,
    )


def note_decision(row: Round, game: PlayerSeat, move: Move, *, graded: bool = True) -> None:
    """Call before the move is played, and before any lock is taken: this runs the solver."""
    if reason := game.objection(move):
        raise IllegalMove(reason)
    advice = advise(game, load_book(row.session.book_id), guide_for(game.rules))
    decision = advice.grade(move)
    if (hinted := graded and row.session.has_hint) or not graded:
        decision = replace(decision, skill=0.0, grade=None, away=not graded, hinted=hinted)
    row.decisions.append(decision.to_record())


@contextmanager
def saving_round(row: Round, game: PlayerSeat) -> Iterator[None]:
    """Store the round as the game has it. The block adds its own writes to the transaction."""
    session = row.session
    assert game.round is not None
    session.bankroll, row.record = game.bankroll, game.round.to_record()
    session_fields, round_fields = ["bankroll", "rounds_dealt"], ["record", "decisions"]
    if game.round.settled:
        tally(session, row, game.round)
        session_fields += SESSION_COUNTERS
        round_fields += ROUND_RESULTS
    with next_revision(session, *session_fields):
        row.save(update_fields=round_fields if row.pk else None)
        if row.errors and not holds_grades(session):
            record_mistakes(row)
        yield


@contextmanager
def next_revision(session: Session, *fields: str) -> Iterator[None]:
    """One UPDATE locks the session, compares its revision and saves these fields."""
    changes = {name: getattr(session, name) for name in fields}
    as_read = Session.objects.filter(pk=session.pk, revision=session.revision)
    with transaction.atomic():
        if not as_read.update(revision=session.revision + 1, **changes):
            raise Stale
        session.revision += 1
        yield
