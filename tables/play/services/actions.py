"""One click at the table.

Each function plays the click in memory, where the engine may refuse it, and then writes it in
one transaction. That updates the seat. After `Stale` nothing was written: load the seat again.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone

from tables.boards.services import post_skill, post_winnings
from tables.coach import Advice, advise
from tables.engine import IllegalMove, Move, Seeds
from tables.models import Round, Session, Shoe, load_book
from tables.web.prepared import update

from .seats import Seat, Stale
from .settling import ROUND_RESULTS, SESSION_COUNTERS, record_mistakes, tally
from .shoes import open_shoe, retire_shoe, save_deck


def advice_for(seat: Seat) -> Advice:
    return advise(seat.game, load_book(seat.session.book_id))


def deal(seat: Seat, bet: int, client_seed: str = "") -> None:
    """`client_seed` counts only for a shoe's first round."""
    session, game = seat.session, seat.game
    if seat.shoe.is_fresh:
        game.shuffle(Seeds(seat.shoe.server_seed, client_seed))
    game.deal(bet)
    session.rounds_dealt += 1
    seat.round_row = Round(
        session=session,
        shoe=seat.shoe,
        number=session.rounds_dealt,
        shoe_position=seat.shoe.position,
        player_id=session.player_id,
        table=session.table,
        ranked=session.ranked,
        bet=bet,
    )
    _save_round(seat, seat.round_row)


def make_move(seat: Seat, move: Move) -> None:
    if (reason := seat.game.objection(move)) or seat.round_row is None:
        raise IllegalMove(reason)
    seat.round_row.decisions.append(advice_for(seat).grade(move).to_record())
    seat.game.play(move)
    _save_round(seat, seat.round_row)


def shuffle(seat: Seat) -> None:
    seat.game.require_between_rounds()
    with _next_revision(seat.session):
        _change_shoe(seat, Shoe.Reason.ASKED)


def cash_out(seat: Seat) -> None:
    seat.game.require_between_rounds()
    with _next_revision(seat.session):
        _end_session(seat)


@contextmanager
def _next_revision(session: Session, *fields: str) -> Iterator[None]:
    """One UPDATE locks the session, compares its revision and saves these fields."""
    seen = session.revision
    session.revision += 1
    with transaction.atomic():
        if not update(session, ["revision", *fields], revision=seen):
            session.revision = seen
            raise Stale
        yield


def _save_round(seat: Seat, row: Round) -> None:
    session, game = seat.session, seat.game
    assert game.round is not None
    session.bankroll, row.record = game.bankroll, game.round.to_record()
    session_fields, round_fields = ["bankroll", "rounds_dealt"], ["record", "decisions"]
    if game.round.settled:
        tally(session, row, game.round)
        session_fields += SESSION_COUNTERS
        round_fields += ROUND_RESULTS

    with _next_revision(session, *session_fields):
        save_deck(seat.shoe, game.deck)
        if row.pk:
            update(row, round_fields)
        else:
            row.save()
        if row.errors:
            record_mistakes(row)
        if row.is_settled and row.ranked:
            post_skill(session.player, row)
        if game.is_broke:
            _end_session(seat)
        elif game.needs_shuffle:
            _change_shoe(seat, Shoe.Reason.CUT_CARD)


def _change_shoe(seat: Seat, reason: Shoe.Reason) -> None:
    retire_shoe(seat.shoe)
    seat.shoe = open_shoe(seat.session, reason)
    seat.game.deck = seat.shoe.to_deck()


def _end_session(seat: Seat) -> None:
    session = seat.session
    retire_shoe(seat.shoe)
    session.ended_at = timezone.now()
    session.save(update_fields=["ended_at"])
    if session.ranked and session.rounds_played:
        post_winnings(session, session.ended_at)
