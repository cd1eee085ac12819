"""Opening a table, and who sits at it. Each returns the room as it then stands."""

import secrets
from contextlib import suppress

from django.db import transaction
from django.utils import timezone

from tables.engine import VEGAS, IllegalMove, Table, dollars
from tables.guests import NicknameTaken
from tables.live.room import Room
from tables.models import LiveSeat, LiveTable, LostSeat, Player, Session, Shoe
from tables.models.live import USUAL_CLOCK
from tables.models.names import fold_name, looks_like
from tables.play.services.seats import start_session
from tables.play.services.shoes import open_shoe
from tables.strategy.books import store_book

from .actions import seated
from .advancing import changing, look, take_seat_away

# Each bot's bet, in minimum bets. The fifth is for when an account has the name of another.
BOTS = {"Ada": 2, "Basil": 1, "Cleo": 5, "Dex": 3, "Elsa": 2}


def open_table(
    host: Player,
    name: str,
    terms: Table = VEGAS,
    *,
    is_public: bool = True,
    clock: int = USUAL_CLOCK,
    bots: bool = False,
    **fields: object,
) -> Room:
    """`fields` are any more of the table's own, such as `bot_pace`."""
    book = store_book(terms.rules)
    with transaction.atomic():
        table = LiveTable.objects.create(
            code=secrets.token_hex(6),
            is_public=is_public,
            clock=clock,
            **LiveTable.fields_for(terms, book),
            **fields,
        )
        table.shoe = open_shoe(table, Shoe.Reason.FIRST)
        table.save(update_fields=["shoe"])
        with changing(Room(table, [])) as room:
            _seat_person(room, host, name)
            if bots:
                _seat_bots(room, len(room.free_places) + 1 - table.spots)
    _leave_other_tables(host, room)
    return room


def sit(room: Room, player: Player, name: str) -> Room:
    """Somebody who is still being paid gets their place back, if it is free."""
    with changing(room) as room:
        require_welcome(room, player.pk, name)
        if (seat := room.seat_of(player.pk)) is None:
            _seat_person(room, player, name)
        elif seat.leaving:
            if seat.place not in room.free_places:
                raise IllegalMove("Your last hand is still in play. Sit down when it is paid.")
            seat.leaving = False
            seat.wake()
        if lost := room.seat_lost_by(player.pk):
            _forget(room, lost)
    _leave_other_tables(player, room)
    return room


def first_welcoming(codes: list[str], player_id: int | None) -> Room | None:
    """The first of these tables that would have the player."""
    for code in codes:
        with suppress(IllegalMove):
            require_welcome(room := look(code), player_id, name="")
            return room
    return None


def own_table(player_id: int | None, *, is_practice: bool = False) -> LiveTable | None:
    if player_id is None:
        return None
    tables = LiveTable.objects.filter(seats__player=player_id, seats__leaving=False)
    own = tables.filter(is_practice=is_practice)
    if (table := own.first()) and table.is_due(timezone.now()):
        look(table.code)  # which may free the seat
        return own.first()
    return table


def has_hand_at(table: LiveTable, player_id: int | None) -> bool:
    room = look(table.code)
    seat = room.seat_of(player_id)
    return seat is not None and room.game_of(seat).in_round


def require_welcome(room: Room, player_id: int | None, name: str) -> None:
    if any(seat.player_id == player_id for seat in room.people):
        return
    if room.table.closed_at:
        raise IllegalMove("This table has closed.")
    if (lost := room.seat_lost_by(player_id)) and lost.was_removed:
        raise IllegalMove("The organiser has removed you from this table.")
    if not room.has_room:
        raise IllegalMove("This table is full. You can watch until a seat is free.")
    taken = any(looks_like(seat.name, name) for seat in room.people)
    # An account's name is its own, even if a guest got here first.
    if taken and not Player.objects.named(name).filter(pk=player_id or 0).exists():
        raise NicknameTaken(f"Somebody at this table is already called {name}.")


def leave(room: Room, player: Player) -> Room:
    """A hand in play stands, and is paid when the round ends."""
    with seated(room, player) as (room, seat):
        seat.leaving, seat.bet = True, 0
    return room


def buy_in(room: Room, player: Player) -> Room:
    """A new session, for somebody who is out of chips."""
    with seated(room, player) as (room, seat):
        if seat.session_id is None:
            seat.session, seat.bankroll = _start_stay(room, player), room.terms.stakes.bankroll
            seat.turn, seat.round_row = None, None
            seat.wake()
    return room


def add_bots(room: Room, host: Player, *, fill: bool = False) -> Room:
    with seated(room, host) as (room, seat):
        _require_host(seat)
        if not room.free_places:
            raise IllegalMove("Every seat is taken.")
        _seat_bots(room, len(room.free_places) if fill else 1)
    return room


def remove(room: Room, host: Player, seat_id: str) -> Room:
    """A person who is removed may go on watching, and sit again once they are let back in."""
    with seated(room, host) as (room, own):
        _require_host(own)
        if room.open_round:
            raise IllegalMove("You can remove a player between rounds.")
        for seat in room.staying:
            if str(seat.pk) == seat_id and seat != own:
                take_seat_away(room, seat, was_removed=True)
    return room


def let_back_in(room: Room, host: Player, lost_id: str) -> Room:
    with seated(room, host) as (room, own):
        _require_host(own)
        for lost in [lost for lost in room.lost_seats if str(lost.pk) == lost_id]:
            _forget(room, lost)
    return room


def _forget(room: Room, lost: LostSeat) -> None:
    room.lost_seats.remove(lost)
    lost.delete()


def _require_host(seat: LiveSeat) -> None:
    if not seat.is_host:
        raise IllegalMove("Only the organiser can do that.")


def _seat_person(room: Room, player: Player, name: str) -> None:
    bots = [seat for seat in room.staying if seat.is_bot]
    namesakes = [bot for bot in bots if fold_name(bot.name) == fold_name(name)]
    for bot in namesakes or ([] if room.free_places else bots[-1:]):
        bot.leaving = True
        bot.save(update_fields=["leaving"])
    session = _start_stay(room, player)
    _take_place(room, name, player=player, session=session, pressed_at=timezone.now())


def _seat_bots(room: Room, count: int) -> None:
    stakes, taken = room.terms.stakes, {fold_name(seat.name) for seat in room.staying}
    most = min(stakes.max_bet, dollars(stakes.bankroll // 100))
    for name in [name for name in BOTS if fold_name(name) not in taken][:count]:
        _take_place(room, name, is_bot=True, bet=min(BOTS[name] * stakes.min_bet, most))


def _take_place(room: Room, name: str, **fields: object) -> None:
    # From the middle outward, as people sit down at a real table.
    middle = (room.terms.rules.max_seats - 1) / 2
    place = min(room.free_places, key=lambda place: abs(place - middle))
    seat = LiveSeat.objects.create(
        table=room.table,
        place=place,
        name=name,
        bankroll=room.terms.stakes.bankroll,
        idle_since=timezone.now(),
        **fields,
    )
    room.seats = sorted([*room.seats, seat], key=lambda seat: (seat.place, seat.pk))


def _start_stay(room: Room, player: Player) -> Session:
    return start_session(player, room.terms, room.table.book, kind=Session.Kind.LIVE)


def _leave_other_tables(player: Player, room: Room) -> None:
    """One person has one live seat. A solo seat, a match and casino practice stand apart."""
    alike = player.live_seats.filter(leaving=False, table__is_practice=room.table.is_practice)
    others = alike.exclude(table=room.table)
    for code in others.values_list("table__code", flat=True):
        with suppress(IllegalMove):  # The seat had been idle for too long.
            leave(look(code), player)
