"""The seats of a live table on the felt, and which cards a page has not yet shown."""

from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from tables.engine import Bet, format_money
from tables.felt.laying import lay_out_shared
from tables.felt.pieces import Felt, FeltSeat, FeltSideBet
from tables.live.room import REACTIONS, Room
from tables.models import LiveSeat

REACTION_SHOWS_FOR = timedelta(seconds=3)


@dataclass(frozen=True)
class Seen:
    """How much of the table a page has drawn. The page sends this back with each request."""

    revision: int
    round: int
    steps: int

    @classmethod
    def of(cls, room: Room) -> "Seen":
        round = room.table.round
        steps = len(round.record["order"]) if round else 0
        return cls(room.table.revision, room.table.round_id or 0, steps)

    @classmethod
    def parse(cls, text: str) -> "Seen | None":
        try:
            revision, round, steps = map(int, text.split("."))
        except ValueError:
            return None
        return cls(revision, round, steps)

    def __str__(self) -> str:
        return f"{self.revision}.{self.round}.{self.steps}"


def felt_for(room: Room, mine: LiveSeat | None, seen: Seen | None) -> Felt:
    """The last round stays in view until the viewer bets. Others' cards go as they bet."""
    # Of two at one place, the first is finishing a hand and the second is waiting for it.
    occupants = {seat.place: seat for seat in reversed(room.seats)}
    places = [occupants.get(place) for place in range(room.terms.rules.max_seats)]
    seats = [_seat(room, seat, seat == mine) if seat else FeltSeat(vacant=True) for seat in places]
    round = room.game.round if room.game else None
    if round is None or (round.settled and mine and mine.bet):
        return Felt(seats=seats)

    place_of = {seat.turn: seat.place for seat in occupants.values()}
    since = None
    if seen:
        since = seen.steps if seen.round == room.table.round_id else 0
    dealt_to = [place_of.get(turn) for turn in range(len(round.seats))]
    felt = lay_out_shared(round, seats, dealt_to, rules=room.terms.rules, since=since)
    for seat, drawn in zip(places, felt.seats, strict=True):
        if seat and seat.is_bot and drawn.hands:
            drawn.next_bet = 0
        elif drawn.next_bet:
            drawn.hands, drawn.net = [], None
    return felt


def _seat(room: Room, seat: LiveSeat, is_mine: bool) -> FeltSeat:
    recent = seat.reacted_at and timezone.now() - seat.reacted_at < REACTION_SHOWS_FOR
    bet = seat.to_bet() if seat.bet and not room.open_round else Bet(0)
    return FeltSeat(
        name=seat.name,
        mine=is_mine,
        note=_note(room, seat),
        next_bet=bet.amount,
        next_side_bets=tuple(FeltSideBet(*it) for it in bet.side_bets.items()),
        reaction=REACTIONS[seat.reaction] if recent else "",
    )


def _note(room: Room, seat: LiveSeat) -> str:
    if seat.is_bot:
        return "bot"
    if seat.leaving or seat.sitting_out:
        return "left" if seat.leaving else "sitting out"
    if seat.turn is None and seat not in room.may_bet:
        return "next round"
    return format_money(seat.bankroll)
