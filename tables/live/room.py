"""A live table's rows at one revision, and the game that they describe."""

from collections.abc import Sequence
from copy import copy
from datetime import timedelta
from functools import cached_property

from django.db.models import F

from tables.engine import Phase, PlayerSeat, Score, SharedGame, Table
from tables.models import LiveRound, LiveSeat, LiveTable, LostSeat, Round, Session, Shoe
from tables.models.live import LONGEST_PUBLIC_WAIT
from tables.play.clock import Clock

IDLE_LIMIT = timedelta(minutes=5)
REACTIONS = {
    "hello": "Hello",
    "luck": "Good luck",
    "nice": "Nice hand",
    "ouch": "Ouch",
    "thanks": "Thanks",
}


_TABLES = LiveTable.objects.select_related("shoe", "round")
_SEATS = LiveSeat.objects.annotate(table_revision=F("table__revision"))
_ROUNDS = Round.objects.select_related("session")
_SCORES = Session.objects.values_list("pk", "wins", "losses", "ties")


class Room:
    """It holds the hole card and the shoe's order, so it never reaches a template."""

    def __init__(
        self, table: LiveTable, seats: Sequence[LiveSeat], terms: Table | None = None
    ) -> None:
        self.table = table
        self.seats = sorted(seats, key=lambda seat: (seat.place, seat.pk))
        self.terms = terms or table.to_table()
        self._own_rounds: dict[int | None, Round] = {}
        self.set_up_game()

    def set_up_game(self) -> None:
        """From the rows, so call it again after a change of shoe."""
        table, self.deck = self.table, self.shoe.to_deck()
        self.game: SharedGame | None = None  # of the latest round, open or settled
        if table.round:
            round = table.round.to_round()
            chips = {seat.turn: seat.bankroll for seat in self.seats}
            bankrolls = [chips.get(turn, 0) for turn in range(len(round.seats))]
            self.game = SharedGame(self.terms, self.deck, bankrolls, round)

    @classmethod
    def load(cls, code: str) -> "Room":
        """Raises LiveTable.DoesNotExist. It starts again if a press comes between its two reads."""
        table = _TABLES.get(code=code)
        seats = list(_SEATS.filter(table=table.pk))
        revisions = [seat.table_revision for seat in seats] or [_TABLES.get(code=code).revision]
        return cls(table, seats) if revisions[0] == table.revision else cls.load(code)

    def copy(self) -> "Room":
        """One that may be changed, while other requests go on drawing this one."""
        room = Room(copy(self.table), [copy(seat) for seat in self.seats], self.terms)
        room.table.shoe, room.table.round = copy(self.shoe), copy(self.table.round)
        return room

    @property
    def shoe(self) -> Shoe:
        assert self.table.shoe is not None
        return self.table.shoe

    @property
    def open_round(self) -> LiveRound | None:
        round = self.table.round
        return round if round and not round.settled_at else None

    def own_rounds(self, *seats: LiveSeat) -> list[Round | None]:
        """Each person's own record of their latest round, with its session."""
        ids = filter(None, (seat.round_row_id for seat in seats))
        if unread := [pk for pk in ids if pk not in self._own_rounds]:
            self._own_rounds |= {row.pk: row for row in _ROUNDS.filter(pk__in=unread)}
        return [self._own_rounds.get(seat.round_row_id) for seat in seats]

    def settled_round_of(self, seat: LiveSeat) -> Round | None:
        """Everybody's is read at once, since all their pages are about to be drawn."""
        return self.own_rounds(seat, *self.people)[0]

    def keep_own_round(self, seat: LiveSeat, row: Round) -> None:
        seat.round_row_id, self._own_rounds[row.pk] = row.pk, row

    @cached_property
    def scores(self) -> dict[int | None, Score]:
        """By session. One query serves every page that is drawn at this revision."""
        rows = _SCORES.filter(pk__in=[seat.session_id for seat in self.people])
        return {pk: Score(*counts) for pk, *counts in rows}

    # Who is here

    @property
    def staying(self) -> list[LiveSeat]:
        return [seat for seat in self.seats if not seat.leaving]

    @property
    def people(self) -> list[LiveSeat]:
        return [seat for seat in self.staying if not seat.is_bot]

    @property
    def free_places(self) -> list[int]:
        taken = {seat.place for seat in self.staying}
        return [place for place in range(self.terms.rules.max_seats) if place not in taken]

    @property
    def has_room(self) -> bool:
        """For a person, to whom a bot gives way."""
        return not self.table.closed_at and len(self.people) < self.terms.rules.max_seats

    @cached_property
    def lost_seats(self) -> list[LostSeat]:
        return list(self.table.lost_seats.order_by("pk"))

    def seat_of(self, player_id: int | None) -> LiveSeat | None:
        mine = (seat for seat in self.seats if player_id and seat.player_id == player_id)
        return next(mine, None)

    def seat_lost_by(self, player_id: int | None) -> LostSeat | None:
        return next((lost for lost in self.lost_seats if lost.player_id == player_id), None)

    # Whom the table is waiting for

    @property
    def may_bet(self) -> list[LiveSeat]:
        """Between rounds. If the shoe is too short for all, the newest wait for its shuffle."""
        if self.open_round:
            return []
        seats = sorted(self.staying, key=lambda seat: seat.pk)
        while seats and self.terms.rules.needs_shuffle(self.deck.position, len(seats)):
            seats.pop()
        return seats

    def offers_bet_to(self, seat: LiveSeat) -> bool:
        return bool(seat.session_id) and not seat.bet and seat in self.may_bet

    @property
    def has_bets(self) -> bool:
        """A bot's chips are always out, and start nothing."""
        return any(seat.bet for seat in self.people)

    @property
    def awaited(self) -> list[LiveSeat]:
        """Those who have a move to make, or between rounds a bet."""
        if self.open_round:
            return self._seats_in(Phase.INSURANCE, Phase.PLAYING)
        return [seat for seat in self.may_bet if not (seat.bet or seat.sitting_out)]

    @property
    def offers_insurance(self) -> bool:
        return bool(self._seats_in(Phase.INSURANCE))

    def _seats_in(self, *phases: Phase) -> list[LiveSeat]:
        rounds = self.game.round.seats if self.game and self.game.round else []
        turns = [turn for turn, round in enumerate(rounds) if round.phase in phases]
        return [seat for seat in self.seats if seat.turn in turns]

    @property
    def seconds(self) -> int:
        """For each decision, or 0. Strangers get a clock even at a table that has none."""
        has_strangers = self.table.is_public and len(self.people) > 1
        return self.table.clock or (LONGEST_PUBLIC_WAIT if has_strangers else 0)

    @property
    def clock(self) -> Clock | None:
        """While it runs for a person."""
        since = self.table.waiting_since
        if since and self.seconds and not all(seat.is_bot for seat in self.awaited):
            return Clock(since, self.seconds)
        return None

    @property
    def timeouts_to_sit_out(self) -> int:
        return 1 if self.table.is_public and self.seconds >= LONGEST_PUBLIC_WAIT else 2

    @property
    def idlers(self) -> list[LiveSeat]:
        """Time spent waiting for the others is not idle."""
        awaited = self.awaited
        return [seat for seat in self.people if seat.sitting_out or seat in awaited]

    def is_held_up_by(self, seat: LiveSeat) -> bool:
        """Only where no clock would move the table on."""
        others = len(self.people) > 1 and not self.seconds
        return others and self.table.waiting_since is not None and seat in self.awaited

    # One seat's view

    def game_of(self, seat: LiveSeat) -> PlayerSeat:
        if self.game is None or seat.turn is None:
            return PlayerSeat(self.terms, self.deck, bankroll=seat.bankroll)
        return self.game.seats[seat.turn]

    def revision_of(self, seat: LiveSeat) -> str:
        """It counts only this seat's own bets and moves, so nobody else's press can outdate it."""
        round = self.game_of(seat).round
        stage = len(round.moves) if round and not round.settled else "in" if seat.bet else "bet"
        # In casino practice, a round that is sat out is the player's own doing too.
        latest = self.table.round_id if self.table.is_practice else seat.round_row_id
        return f"{seat.pk}.{latest or 0}.{stage}"
