"""An entry's clicks. They are a solo table's, with another shoe after every round."""

from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.utils import timezone

from tables.engine import Move
from tables.models import Entry, Match, Shoe
from tables.play.services import actions
from tables.play.services.seats import Seat, seat_of
from tables.play.services.settling import record_mistakes

from . import news, results


def seat_in(entry: Entry) -> Seat | None:
    """None once the entry has ended."""
    return seat_of(entry.player, pk=entry.session_id)


def last_seat(entry: Entry) -> Seat | None:
    """An ended entry as its last round left it, to look at. None if it had no round."""
    row = entry.session.rounds.select_related("shoe", "session").order_by("number").last()
    return Seat(row.session, row.shoe, row) if row else None


def server_seed(match: Match, number: int) -> str:
    return match.seeds.values_list("server_seed", flat=True).get(number=number)


def deal(entry: Entry, seat: Seat, bet: int, client_seed: str = "") -> None:
    """`client_seed` counts only in the first deal that anybody makes."""
    match, then = entry.match, partial(_move_on, entry, None)
    if match.client_seed:
        return actions.deal(seat, bet, match.client_seed, then=then)
    with transaction.atomic():
        first = Match.objects.select_for_update(no_key=True).get(pk=match.pk)
        actions.deal(seat, bet, first.client_seed or client_seed, then=then)
        if not first.client_seed:
            first.client_seed = client_seed
            first.save(update_fields=["client_seed"])
    match.client_seed = first.client_seed


def make_move(entry: Entry, seat: Seat, move: Move) -> None:
    actions.make_move(seat, move, then=partial(_move_on, entry, None))


def stand_for(entry: Entry, seat: Seat) -> None:
    """Make the open decision for a player who has not. It is graded like their own."""
    move = seat.game.move_when_away
    actions.make_move(seat, move, then=partial(_move_on, entry, entry.deadline or timezone.now()))


def finish(entry: Entry, seat: Seat) -> None:
    """End the session and release its errors. The caller holds the session's lock."""
    actions.end_session(seat)
    for row in seat.session.rounds.filter(errors__gt=0).order_by("number"):
        record_mistakes(row)
    results.store_result(entry)


def _move_on(entry: Entry, ran_out_at: datetime | None, seat: Seat) -> None:
    """What follows each deal and move, in its transaction."""
    match, played = entry.match, seat.session.rounds_played
    if match.clock:
        # From the last deadline, so that it makes no difference when somebody comes to look.
        deadline = (ran_out_at or timezone.now()) + timedelta(seconds=match.clock)
        entry.deadline = deadline if seat.game.in_round else None
        entry.timed_out = ran_out_at is not None
        entry.save(update_fields=["deadline", "timed_out"])
    if seat.game.in_round:
        return
    if played == match.rounds or seat.game.is_broke:
        finish(entry, seat)
    else:
        actions.change_shoe(seat, Shoe.Reason.MATCH, server_seed(match, played + 1))
        news.announce_round(match)
