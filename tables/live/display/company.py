"""Whom a live table is waiting for, and how things stand with the viewer."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from django.utils import timezone

from tables.live.room import IDLE_LIMIT, REACTIONS, Room
from tables.models import LiveSeat

from .felt import Seen

REFRESH_SECONDS = 3
UNHURRIED_REFRESH_SECONDS = 45  # so that one falls within the warning
WARNING = timedelta(minutes=1)  # before a seat is freed


@dataclass(frozen=True, kw_only=True)
class Company:
    status: str  # for the tab's title, and in place of the buttons
    said: list[str]  # reactions that the page has not had yet
    has_room: bool
    sent_seeds: list[str]
    seconds_left: int  # on the clock, if one is running
    refresh: int  # seconds until a page with no JavaScript loads itself again

    # The viewer's own
    is_seated: bool = False
    is_awaited: bool = False
    may_bet: bool = False
    in_round: bool = False
    joins_next: bool = False
    is_broke: bool = False
    is_alone: bool = False
    sitting_out: bool = False
    timed_out: bool = False
    warned_at: datetime | None = None  # that the seat will be freed, if they stay idle
    holds_up: bool = False


def company_for(room: Room, mine: LiveSeat | None, seen: Seen | None = None) -> Company:
    company = Company(
        status=_status(room, mine),
        said=[
            f"{seat.name}: {REACTIONS[seat.reaction]}."
            for seat in room.seats
            if seen and seat.reaction and seat.reacted_in > seen.revision
        ],
        has_room=room.has_room,
        sent_seeds=room.shoe.sent_seeds,
        seconds_left=clock.seconds_left(timezone.now()) if (clock := room.clock) else 0,
        refresh=_refresh(room, mine),
    )
    if mine is None:
        return company
    in_round = room.game_of(mine).in_round
    return replace(
        company,
        is_seated=True,
        is_awaited=mine in room.awaited,
        may_bet=room.offers_bet_to(mine),
        in_round=in_round,
        joins_next=not (in_round or mine.bet or mine.sitting_out),
        is_broke=mine.session_id is None,
        is_alone=len(room.staying) == 1,
        sitting_out=mine.sitting_out,
        timed_out=mine.timeouts > 0,
        warned_at=mine.idle_since + IDLE_LIMIT - WARNING if mine in room.idlers else None,
        holds_up=room.is_held_up_by(mine),
    )


def _refresh(room: Room, mine: LiveSeat | None) -> int:
    """Seldom for somebody who is deciding, but in time to see a clock that another bet starts."""
    if not (mine and (mine in room.awaited or room.offers_bet_to(mine))):
        return REFRESH_SECONDS
    if clock := room.clock:
        return clock.seconds_left(timezone.now()) + REFRESH_SECONDS
    return room.seconds // 2 or UNHURRIED_REFRESH_SECONDS


def _status(room: Room, mine: LiveSeat | None) -> str:
    awaited = room.awaited
    if mine in awaited:
        return "Your turn" if room.open_round else "Place your bet"
    if not awaited:
        return "Waiting for a bet"
    if room.open_round and not room.offers_insurance:
        return f"{awaited[0].name}’s turn"
    who = awaited[0].name if len(awaited) == 1 else f"{len(awaited)} players"
    return f"Waiting for {who} to {'decide on insurance' if room.open_round else 'bet'}"
