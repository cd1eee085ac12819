"""A club's private live table."""

from tables.engine import TABLES, VEGAS, IllegalMove
from tables.live.services import seating
from tables.live.services.advancing import look
from tables.models import LiveTable, Member

from .clubs import locked
from .nights import last_night


def sit_down(member: Member) -> LiveTable:
    """Under their nickname in the club. If there is no table, an organiser opens one."""
    club, player = member.club, member.player
    assert player is not None
    own = seating.own_table(player.pk)
    with locked(club):
        room = look(club.open_table.code) if club.open_table else None
        if room and room.table.closed_at:
            room = None
        if own and not (room and room.table == own):
            raise IllegalMove("You have a seat at another live table. Leave that one first.")
        if room:
            return (seating.sit(room, player, member.name) if room.has_room else room).table
        if not member.is_organiser:
            raise IllegalMove("The club’s table has closed.")
        last = last_night(club)
        terms = TABLES.get(last.match.table, VEGAS) if last else VEGAS
        club.live_table = seating.open_table(player, member.name, terms, is_public=False).table
        club.save(update_fields=["live_table"])
        return club.live_table
