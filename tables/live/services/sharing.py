"""After a press, every page at the table asks for the same room at once, so they share one.

A shared room is only drawn, and only while the database has its revision. A press reads its own.
"""

from threading import RLock

from django.utils import timezone

from tables.live.room import Room
from tables.models import LiveTable

from .advancing import look_at

MOST_ROOMS = 100

_rooms: dict[str, Room] = {}  # by code, the oldest first
_lock = RLock()


def shared_room(table: LiveTable) -> Room:
    """Like `look_at`, but the room must not be changed."""
    if table.is_due(timezone.now()):
        return share(look_at(table))
    with _lock:
        room = _rooms.get(table.code)
        return room if room and room.table.revision == table.revision else share(look_at(table))


def share(room: Room) -> Room:
    """Call it once every change to the room is committed."""
    with _lock:
        _rooms.pop(room.table.code, None)
        _rooms[room.table.code] = room
        if len(_rooms) > MOST_ROOMS:
            del _rooms[next(iter(_rooms))]
    return room
