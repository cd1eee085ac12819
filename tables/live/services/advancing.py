"""What a table does by itself. There is no scheduler: whoever looks at a table advances it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import partial
from threading import RLock
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from tables.live.room import IDLE_LIMIT, Room
from tables.models import LiveSeat, LiveTable, LostSeat, Shoe
from tables.play.clock import fair_start
from tables.play.services.shoes import change_shoe, retire_shoe
from tables.web import doorbell, downtime

from . import dealing

MOST_SHARED = 200

_shared: dict[str, Room] = {}  # by code, the oldest first
_sharing = RLock()
_REVISIONS = LiveTable.objects.values_list("revision", flat=True)


class Due(NamedTuple):
    at: datetime
    apply: Callable[[datetime], None]


def look(code: str) -> Room:
    """The table as it stands now. Raises LiveTable.DoesNotExist."""
    asked_at = timezone.now()
    room = Room.load(code)
    downtime.note_if_stalled(asked_at)
    return advance(room, downtime.clock_time()) if room.table.is_due(timezone.now()) else room


def look_shared(code: str) -> Room:
    """Like `look`, but every request at one revision shares the room. Change only a copy."""
    asked_at = timezone.now()
    revision = _REVISIONS.get(code=code)
    downtime.note_if_stalled(asked_at)
    with _sharing:
        room = _shared.get(code)
        if room is None or room.table.revision != revision:
            room = share(Room.load(code))
    return share(look(code)) if room.table.is_due(timezone.now()) else room


def share(room: Room) -> Room:
    """Call it once every change to the room is committed."""
    with _sharing:
        _shared.pop(room.table.code, None)
        _shared[room.table.code] = room
        if len(_shared) > MOST_SHARED:
            del _shared[next(iter(_shared))]
    return room


def advance(room: Room, now: datetime) -> Room:
    """Apply all that has fallen due, each step at its own time. Any worker may, at any time."""
    if not room.table.is_due(now):
        return room
    with _locked(room) as room:
        if room.table.is_due(now):  # or else another worker was first
            with _saving(room):
                _forgive_downtime(room)
                _follow_change(room, now)
                while (due := _next_due(room)) and due.at <= now:
                    with _step(room, due.at):
                        due.apply(due.at)
    return room


@contextmanager
def changing(room: Room) -> Iterator[Room]:
    """For a press. Use the room that this yields: the one that was passed may be out of date."""
    with _locked(room) as room, _saving(room), _step(room, timezone.now()):
        yield room


@contextmanager
def _locked(room: Room) -> Iterator[Room]:
    """A transaction, and the same room unless the table has moved on since it was loaded."""
    with transaction.atomic():
        revision = _REVISIONS.select_for_update().get(pk=room.table.pk)
        yield room if revision == room.table.revision else Room.load(room.table.code)


@contextmanager
def _saving(room: Room) -> Iterator[None]:
    """Write the fields of the table and of its seats that the block changed, and ring."""
    before = {row: vars(row).copy() for row in (room.table, *room.seats)}
    room.table.revision += 1
    yield
    due = _next_due(room)
    room.table.due_at = due.at if due else None
    room.table.free_seats = room.terms.rules.max_seats - len(room.people)
    presses = (seat.pressed_at for seat in room.people if not seat.sitting_out)
    room.table.played_at = max(filter(None, presses), default=None)
    for row in (room.table, *room.seats):
        old, new = before.get(row, {}), vars(row)
        names = (field.attname for field in row._meta.fields if not field.primary_key)
        if changed := [name for name in names if old.get(name, ...) != new[name]]:
            row.save(update_fields=changed)
    doorbell.ring(room.table.channel, room.table.revision)


@contextmanager
def _step(room: Room, at: datetime) -> Iterator[None]:
    idlers, seconds = room.idlers, room.seconds
    yield
    if room.seconds > seconds and room.table.waiting_since:  # A newcomer has brought in a clock.
        room.table.waiting_since = at
    _follow_change(room, at)
    for seat in room.idlers:
        if seat not in idlers:
            seat.idle_since = at


def _next_due(room: Room) -> Due | None:
    table, awaited = room.table, room.awaited
    due = [
        Due(seat.idle_since + IDLE_LIMIT, partial(_free_idle_seat, room, seat))
        for seat in room.idlers
    ]
    if clock := room.clock:
        due.append(Due(clock.runs_out_at, partial(_time_out, room)))
    if table.waiting_since:
        moves_at = table.waiting_since + timedelta(milliseconds=table.bot_pace)
        bots = (seat for seat in awaited if seat.is_bot)
        due += [Due(moves_at, partial(dealing.play_for, room, seat)) for seat in bots]
    return min(due, key=lambda it: it.at, default=None)


def take_seat_away(room: Room, seat: LiveSeat, *, was_removed: bool) -> None:
    seat.leaving, seat.bet = True, 0
    if seat.player_id:
        lost = LostSeat(player_id=seat.player_id, name=seat.name, was_removed=was_removed)
        room.lost_seats.append(lost)
        room.table.lost_seats.add(lost, bulk=False)


def _free_idle_seat(room: Room, seat: LiveSeat, at: datetime) -> None:
    take_seat_away(room, seat, was_removed=False)


def _time_out(room: Room, at: datetime) -> None:
    since, betting = room.table.waiting_since, not room.open_round
    assert since is not None
    for seat in room.awaited:
        # Whoever sat down after the first bet has not had the whole clock.
        if not seat.is_bot and not (betting and seat.idle_since > since):
            seat.timeouts += 1
            seat.sitting_out = seat.timeouts >= room.timeouts_to_sit_out
        if not betting:
            dealing.play_for(room, seat, at)
    if betting:
        dealing.deal(room, at)


def _forgive_downtime(room: Room) -> None:
    outage, table, now = downtime.latest(), room.table, timezone.now()
    if table.waiting_since:
        table.waiting_since = fair_start(table.waiting_since, outage, now)
    for seat in room.seats:
        seat.idle_since = fair_start(seat.idle_since, outage, now)


def _follow_change(room: Room, at: datetime) -> None:
    """All that follows at once from a change."""
    if not room.open_round and room.has_bets and not room.awaited:
        dealing.deal(room, at)
    while room.open_round and (away := [seat for seat in room.awaited if _is_away(room, seat)]):
        dealing.play_for(room, away[0], at)
    _clear_vacated_seats(room)
    if not room.people:
        _close(room, at)
        return
    if not any(seat.is_host for seat in room.people):
        min(room.people, key=lambda seat: (seat.sitting_out, seat.pk)).is_host = True
    if not room.open_round and not room.has_bets:
        room.table.waiting_since = None
        # Never under a bet: its seed would have been sent before the new shoe's commitment.
        hands = len(room.staying) + room.table.spots - 1
        if room.terms.rules.needs_shuffle(room.deck.position, hands):
            reason = Shoe.Reason.due(room.terms.rules, room.deck.position)
            room.table.shoe = change_shoe(room.table, room.shoe, reason)
            room.set_up_game()


def _is_away(room: Room, seat: LiveSeat) -> bool:
    """Bots take their time only while there is somebody to watch."""
    return not room.people if seat.is_bot else seat.leaving or seat.sitting_out


def _clear_vacated_seats(room: Room) -> None:
    for seat in list(room.seats):
        seat.is_host &= not seat.leaving
        if (seat.leaving or not room.people) and not room.game_of(seat).in_round:
            room.seats.remove(seat)
            dealing.end_stay(seat)
            LiveSeat.objects.filter(pk=seat.pk).delete()


def _close(room: Room, at: datetime) -> None:
    if not room.table.closed_at:
        room.table.closed_at, room.table.waiting_since = at, None
        retire_shoe(room.shoe)
