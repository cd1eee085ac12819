"""What becomes of a person's seats when they log out, log in to an account, or are deleted."""

from tables.models import LiveTable, LostSeat, Player

from .advancing import changing, look


def give_up_seat(player: Player) -> None:
    """A hand in play stands. Casino practice keeps nobody waiting, so it is left as it is."""
    for code in _tables_of(player, is_practice=False):
        with changing(look(code)) as room:
            if seat := room.seat_of(player.pk):
                seat.leaving, seat.bet = True, 0


def forget_seats(player: Player) -> None:
    """A seat that has yet to be paid stays, with nothing of theirs."""
    for code in _tables_of(player):
        with changing(look(code)) as room:
            if seat := room.seat_of(player.pk):
                seat.leaving, seat.bet, seat.name = True, 0, "Player"
                seat.player = seat.session = seat.round_row = None


def move_seats(guest: Player, player: Player) -> None:
    """Call it in the transaction that moves their sessions. The account's own seat comes first."""
    for code in _tables_of(guest):
        with changing(look(code)) as room:
            if seat := room.seat_of(guest.pk):
                is_here = room.seat_of(player.pk) is not None
                is_elsewhere = player.live_seats.filter(
                    leaving=False, table__is_practice=room.table.is_practice
                )
                lost = room.seat_lost_by(player.pk)
                if is_here or is_elsewhere or (lost and lost.was_removed):
                    seat.leaving, seat.bet = True, 0
                seat.player, seat.name = None if is_here else player, player.username
    # Logging in is no way back to a table that the guest was removed from.
    removals = LostSeat.objects.filter(player=guest, was_removed=True)
    LostSeat.objects.filter(player=player, table__in=removals.values("table")).delete()
    removals.update(player=player)


def _tables_of(player: Player, **which: bool) -> list[str]:
    """Their codes, in the one order in which several are ever locked."""
    tables = LiveTable.objects.filter(seats__player=player, **which)
    return list(tables.order_by("pk").values_list("code", flat=True))
