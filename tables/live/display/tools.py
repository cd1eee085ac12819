"""The menus under a live table. Few presses change them, so each is drawn once for its values."""

from typing import NamedTuple

from tables.live.room import REACTIONS, Room
from tables.models import LiveSeat


class ListedSeat(NamedTuple):
    id: int
    name: str
    role: str  # "organiser", "bot" or nothing
    bankroll: int
    removable: bool


class Tools(NamedTuple):
    members: tuple[ListedSeat, ...]
    is_seated: bool = False
    in_round: bool = False
    sitting_out: bool = False
    bankroll: int = 0
    may_add_bots: bool = False
    removed: tuple[tuple[int, str], ...] = ()  # whom the organiser may let back in
    reactions: tuple[tuple[str, str], ...] = tuple(REACTIONS.items())


def tools_for(room: Room, mine: LiveSeat | None) -> Tools:
    may_remove = bool(mine and mine.is_host and not room.open_round)
    members = tuple(_member(seat, may_remove and seat != mine) for seat in room.staying)
    if mine is None:
        return Tools(members)
    lost = room.lost_seats if may_remove else []
    return Tools(
        members,
        is_seated=True,
        in_round=room.game_of(mine).in_round,
        sitting_out=mine.sitting_out,
        bankroll=mine.bankroll,
        may_add_bots=mine.is_host and bool(room.free_places),
        removed=tuple((it.pk, it.name) for it in lost if it.was_removed),
    )


def _member(seat: LiveSeat, removable: bool) -> ListedSeat:
    role = "bot" if seat.is_bot else "organiser" if seat.is_host else ""
    return ListedSeat(seat.pk, seat.name, role, seat.bankroll, removable)
