"""After a restore: players may since have seen any card that the backup had yet to deal."""

from dataclasses import dataclass

from django.utils import timezone

from tables.coach import advise
from tables.engine import commitment
from tables.live.room import Room
from tables.live.services import advancing, dealing
from tables.matches.services import running
from tables.models import Entry, LiveTable, Match, Session, Shoe, load_book
from tables.play.services import actions, shoes
from tables.play.services.recording import next_revision, note_decision
from tables.play.services.seats import SessionSeat, seat_of


@dataclass
class Retired:
    shoes: int = 0
    hands: int = 0
    matches: int = 0

    def __str__(self) -> str:
        return (
            f"Shoes replaced: {self.shoes:,}. Rounds finished by the book: {self.hands:,}. "
            f"Matches closed early: {self.matches:,}."
        )


def retire_live_shoes() -> Retired:
    """A round in play is finished by the book, ungraded, so nobody gains or loses by knowing it."""
    retired = Retired()
    solo = Session.objects.filter(kind=Session.Kind.SOLO, ended_at=None)
    for session in solo.select_related("player"):
        if seat := seat_of(session.player):
            retired.hands += seat.game.in_round
            retired.shoes += 1
            _retire_solo(seat)
    for table in LiveTable.objects.filter(closed_at=None):
        with advancing.changing(Room.load(table.code)) as room:
            retired.hands += bool(room.open_round)
            retired.shoes += 1
            _retire_live(room)
    Entry.objects.under_way().update(unrated=True)  # They cannot be finished, so would be lost.
    for match in Match.objects.not_closed():
        if match.client_seed:  # Some have played these cards, so no others can take their place.
            retired.matches += 1
            running.close(match)
        else:
            _draw_new_seeds(match)
    return retired


def _retire_solo(seat: SessionSeat) -> None:
    while seat.game.in_round:
        actions.make_ungraded_move(seat, actions.advice_for(seat).book)
    if seat.game.is_broke:
        actions.cash_out(seat)
        return
    with next_revision(seat.session):
        actions.change_shoe(seat, Shoe.Reason.RESTORED)


def _retire_live(room: Room) -> None:
    while room.open_round:
        seat = room.awaited[0]
        game = room.game_of(seat)
        move = advise(game, load_book(room.table.book_id)).book
        if row := room.own_rounds(seat)[0]:
            note_decision(row, game, move, graded=False)
        dealing.play(room, seat, move, timezone.now())
    for seat in room.people:  # A bet's seed must be sent after its shoe's commitment.
        seat.bet, seat.client_seed = 0, ""
    room.table.shoe = shoes.change_shoe(room.table, room.shoe, Shoe.Reason.RESTORED)
    room.deck = room.shoe.to_deck()


def _draw_new_seeds(match: Match) -> None:
    for seed in match.seeds.all():
        secret = shoes.new_server_seed()
        fields = {"server_seed": secret, "commitment": commitment(secret)}
        waiting = Shoe.objects.filter(session__entry__match=match, server_seed=seed.server_seed)
        waiting.update(**fields)
        match.seeds.filter(pk=seed.pk).update(**fields)
