"""An entrant's table: the usual one, with a clock, and with no coach and no grades."""

from dataclasses import replace

from django.contrib import messages
from django.http import HttpResponse
from django.urls import reverse

from tables.models import Entry
from tables.play.display import Proof, TableState
from tables.play.press import Press
from tables.play.table import SessionTable
from tables.web.responses import go_to

from .services import playing, running


class MatchTable(SessionTable):
    folder = "matches"
    entry: Entry

    def load(self) -> HttpResponse | None:
        request, token = self.request, self.address["token"]
        entries = request.user.entries.select_related("match").filter(match__token=token)
        entry = entries.order_by("removed").first()
        if entry and running.is_due(entry):
            running.advance(entries)
            entry = entries.order_by("removed").first()
        elsewhere = reverse("match", args=[token])
        if entry is None or entry.removed:
            return go_to(request, elsewhere)
        if entry.match.is_waiting:
            messages.info(request, "This match has not started yet.")
            return go_to(request, elsewhere)
        # An entry that has ended shows its last hand, with the results a press away.
        if (seat := playing.seat_in(entry) or playing.last_seat(entry)) is None:
            return go_to(request, elsewhere)
        self.entry, self.seat = entry, seat
        return None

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
        clock = playing.clock_of(self.entry)
        return replace(state, betting=betting, proof=proof, clock=clock, hides_counts=True)

    def context(self) -> dict[str, object]:
        entry, session, round = self.entry, self.seat.session, self.seat.game.round
        clock = playing.clock_of(entry)
        due = filter(None, (clock.runs_out_at if clock else None, entry.match.closes_at))
        return {
            "match": entry.match,
            "number": max(session.rounds_dealt, 1),
            "played": session.rounds_played,
            "has_ended": not session.is_open,
            "timed_out": entry.timed_out,
            "last_move": round.moves[-1] if round and round.moves else None,
            "looks_again_at": min(due),
        }

    def why_stale(self) -> str:
        """The table itself says that time ran out, or that the match is over."""
        return "" if self.entry.timed_out or not self.seat.session.is_open else super().why_stale()
