"""One press by somebody who is seated. Each returns the room as it then stands."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.utils import timezone

from tables.engine import Bet, IllegalMove, Malformed, Move, Seeds
from tables.live.room import REACTIONS, Room
from tables.models import LiveSeat, Player
from tables.play.services.recording import note_decision
from tables.play.services.seats import Stale

from . import dealing
from .advancing import changing

BETWEEN_REACTIONS = timedelta(seconds=4)


def bet(room: Room, player: Player, revision: str, wager: int | Bet, seed: str) -> Room:
    """`wager` is cents, or has side bets too."""
    wager = Bet.of(wager)
    with seated(room, player) as (room, seat):
        if revision != room.revision_of(seat) or seat.bet or room.game_of(seat).in_round:
            raise Stale
        if seat not in room.may_bet:
            raise IllegalMove("This round goes on without you. You can bet on the next one.")
        room.terms.check_bets([wager], seat.bankroll)
        send_seed(room, seat, seed)
        seat.bet, seat.side_bets = wager.amount, dict(wager.side_bets)
        room.table.waiting_since = room.table.waiting_since or timezone.now()
        seat.wake()
    return room


def send_seed(room: Room, seat: LiveSeat, seed: str) -> None:
    """It counts only for a shoe's first round."""
    is_first = seed and room.shoe.is_fresh
    seat.client_seed = Seeds(room.shoe.server_seed, seed).client if is_first else ""


def make_move(room: Room, player: Player, revision: str, move: Move) -> Room:
    # Graded before the lock is taken. While the seat's revision stands, so do its cards.
    seat = seat_in(room, player)
    if revision != room.revision_of(seat):
        raise Stale
    if (row := room.own_rounds(seat)[0]) is None:
        raise IllegalMove(room.game_of(seat).objection(move))
    note_decision(row, room.game_of(seat), move)

    with seated(room, player) as (room, seat):
        if revision != room.revision_of(seat):
            raise Stale
        room.keep_own_round(seat, row)
        seat.wake()
        dealing.play(room, seat, move, timezone.now())
    return room


def sit_out(room: Room, player: Player) -> Room:
    """Takes back a bet that has not been dealt to."""
    with seated(room, player) as (room, seat):
        room.game_of(seat).require_between_rounds()
        seat.bet, seat.client_seed, seat.sitting_out, seat.idle_since = 0, "", True, timezone.now()
    return room


def deal_in(room: Room, player: Player) -> Room:
    """Ends sitting out, at any time. The table then waits for their next move or bet."""
    with seated(room, player) as (room, seat):
        if seat.sitting_out and seat.session_id:
            seat.wake()
    return room


def stay(room: Room, player: Player) -> Room:
    """Keeps the seat of somebody who is idle, unless that keeps the others waiting."""
    with seated(room, player) as (room, seat):
        if room.is_held_up_by(seat):
            raise IllegalMove("The others are waiting for you.")
        seat.idle_since = seat.pressed_at = timezone.now()
    return room


def react(room: Room, player: Player, reaction: str) -> Room:
    if reaction not in REACTIONS:
        raise Malformed("There is no such reaction.")
    with seated(room, player) as (room, seat):
        now = timezone.now()
        if seat.reacted_at and now - seat.reacted_at < BETWEEN_REACTIONS:
            raise IllegalMove("Wait a few seconds between reactions.")
        seat.reaction, seat.reacted_at, seat.reacted_in = reaction, now, room.table.revision
    return room


@contextmanager
def seated(room: Room, player: Player) -> Iterator[tuple[Room, LiveSeat]]:
    seat_in(room, player)  # A watcher's press takes no lock.
    with changing(room) as room:
        yield room, seat_in(room, player)


def seat_in(room: Room, player: Player) -> LiveSeat:
    seat = room.seat_of(player.pk)
    if seat is None or seat.leaving:
        raise IllegalMove("You have no seat at this table.")
    return seat
