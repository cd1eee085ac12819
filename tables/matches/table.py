"""An entrant's table: the usual one, with a clock, and with no coach and no grades."""

from dataclasses import replace
from typing import NamedTuple

from django.contrib import messages
from django.http import HttpResponse
from django.urls import reverse

from tables.engine import Card
from tables.engine.match_deals import put_back, turned_up
from tables.models import Entry, Session, Shoe
from tables.play.display.shoe import Proof
from tables.play.display.state import TableState
from tables.play.press import Press
from tables.play.table import SessionTable
from tables.web import doorbell
from tables.web.responses import go_to

from .services import news, playing, running


class AfterRound(NamedTuple):
    """What a counting match shows between rounds, so that everybody has seen the same cards."""

    turned_up: list[Card]
    put_back: list[Card]
    is_new_shoe: bool


class MatchTable(SessionTable):
    folder = "matches"
    entry: Entry

    def load(self) -> HttpResponse | None:
        request, token = self.request, self.address["token"]
        if (seat := self.kept_seat()) and seat.session.kind == Session.Kind.MATCH:
            entry = seat.session.entry
            if entry.match.token == token and not running.is_due(entry):
                self.entry, self.seat = entry, seat
                return None
        entries = request.user.entries.select_related("match").filter(match__token=token)
        if (found := entries.order_by("removed").first()) and running.is_due(found):
            running.advance(entries)
            found = entries.order_by("removed").first()
        elsewhere = reverse("match", args=[token])
        if found is None or found.removed:
            return go_to(request, elsewhere)
        if found.match.is_waiting:
            messages.info(request, "This match has not started yet.")
            return go_to(request, elsewhere)
        # An entry that has ended shows its last hand, with the results a press away.
        if (seat := playing.seat_in(found) or playing.last_seat(found)) is None:
            return go_to(request, elsewhere)
        found.session = seat.session  # Each now has the other, so the entry is kept with the seat.
        self.entry, self.seat = found, seat
        return self.unless_changed()

    @property
    def version(self) -> str:
        """A clock starts again after an outage, with no new revision."""
        deadline = self.entry.deadline
        return f"{super().version}.{deadline.timestamp() if deadline else 0:.0f}"

    def deal(self, press: Press) -> None:
        playing.deal(self.entry, self.seat, press.bet, press.client_seed)

    def move(self, press: Press) -> None:
        playing.make_move(self.entry, self.seat, press.move)

    def state(self) -> TableState:
        state, match = super().state(), self.entry.match
        betting, proof = state.betting, state.proof
        if match.client_seed:
            proof = Proof(self.seat.shoe.commitment, match.client_seed)
        if betting and match.is_flat:
            betting = betting._replace(rack=())
        clock, hides_counts = playing.clock_of(self.entry), not match.is_counting
        return replace(state, betting=betting, proof=proof, clock=clock, hides_counts=hides_counts)

    def context(self) -> dict[str, object]:
        entry, session, round = self.entry, self.seat.session, self.seat.game.round
        clock = playing.clock_of(entry)
        due = filter(None, (clock.runs_out_at if clock else None, entry.match.closes_at))
        return super().context() | {
            "doorbell": doorbell.stream_url(self.request, news.tables_channel(entry.match)),
            "match": entry.match,
            "number": max(session.rounds_dealt, 1),
            "played": session.rounds_played,
            "has_ended": not session.is_open,
            "timed_out": entry.timed_out,
            "last_move": round.moves[-1] if round and round.moves else None,
            "looks_again_at": min(due),
            "session": session,
            "after": self._after_round() if entry.match.is_counting else None,
        }

    def _after_round(self) -> AfterRound | None:
        """Only for a settled round: until then, these are the cards to come."""
        seat = self.seat
        if seat.round_row is None or seat.game.in_round:
            return None
        deck = Shoe.objects.get(pk=seat.round_row.shoe_id).to_deck()
        is_new_shoe = seat.session.is_open and not seat.shoe.position
        return AfterRound(turned_up(deck), put_back(deck), is_new_shoe)

    def why_stale(self) -> str:
        """The table itself says that time ran out, or that the match is over."""
        return "" if self.entry.timed_out or not self.seat.session.is_open else super().why_stale()
