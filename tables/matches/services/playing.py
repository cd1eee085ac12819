"""An entry's presses. They are a solo table's, with another shoe after every round."""

from datetime import datetime
from functools import partial

from django.db import transaction
from django.utils import timezone

from tables.engine import Move, Seeds
from tables.models import Entry, Match, Session, Shoe
from tables.play.clock import Clock
from tables.play.services import actions
from tables.play.services.seats import SessionSeat, end_session, seat_of

from . import cards, news, results


def seat_in(entry: Entry) -> SessionSeat | None:
    """None once the entry has ended."""
    return seat_of(entry.player, pk=entry.session_id)


def last_seat(entry: Entry) -> SessionSeat | None:
    """An ended entry as its last round left it, to look at. None if it had no round."""
    row = entry.session.rounds.select_related("shoe", "session").order_by("number").last()
    return SessionSeat(row.session, row.shoe, row) if row else None


def clock_of(entry: Entry) -> Clock | None:
    return Clock.until(entry.deadline, entry.match.clock) if entry.deadline else None


def deal(entry: Entry, seat: SessionSeat, bet: int, client_seed: str = "") -> None:
    """`client_seed` counts only in the first deal that anybody makes."""
    if entry.match.client_seed:
        return _deal(entry, seat, bet)
    with transaction.atomic():  # A deal that is refused fixes nothing.
        entry.match = match = Match.objects.select_for_update(no_key=True).get(pk=entry.match_id)
        if not match.client_seed:
            match.client_seed = Seeds(seat.shoe.server_seed, client_seed).client
            match.save(update_fields=["client_seed"])
        _deal(entry, seat, bet)


def _deal(entry: Entry, seat: SessionSeat, bet: int) -> None:
    shoe, fields = seat.shoe, {}
    if shoe.is_fresh:  # It was opened on joining, when there may have been no cards yet.
        fields = cards.shoe_fields(entry.match, seat.session.rounds_dealt + 1)
        for name, value in fields.items():
            setattr(shoe, name, value)
        seat.game.deck = shoe.to_deck()

    def after_deal(seat: SessionSeat) -> None:
        shoe.save(update_fields=fields)
        _after_move(entry, None, seat)

    actions.deal(seat, bet, after_move=after_deal)


def make_move(entry: Entry, seat: SessionSeat, move: Move) -> None:
    actions.make_move(seat, move, after_move=partial(_after_move, entry, None))


def stand_for(entry: Entry, seat: SessionSeat) -> None:
    """Make the open decision for a player who has not. It is graded like their own."""
    move = seat.game.move_when_away
    actions.make_move(
        seat, move, after_move=partial(_after_move, entry, entry.deadline or timezone.now())
    )


def finish(entry: Entry, session: Session) -> None:
    """The caller holds the session's lock."""
    end_session(session)
    results.store_result(entry)


def _after_move(entry: Entry, ran_out_at: datetime | None, seat: SessionSeat) -> None:
    """What follows each deal and move, in its transaction."""
    match, played = entry.match, seat.session.rounds_played
    if match.clock:
        # From the last deadline, so that it makes no difference when somebody comes to look.
        deadline = Clock(ran_out_at or timezone.now(), match.clock).deadline
        entry.deadline = deadline if seat.game.in_round else None
        entry.timed_out = ran_out_at is not None
        entry.save(update_fields=["deadline", "timed_out"])
    if seat.game.in_round:
        return
    if played == match.rounds or seat.game.is_broke:
        finish(entry, seat.session)
    else:
        actions.change_shoe(seat, Shoe.Reason.MATCH, **cards.shoe_fields(match, played + 1))
        news.announce_round(match)
