"""A live table, as one player or watcher has it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from functools import partial
from typing import ClassVar

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django_htmx.http import reswap

from tables.engine import IllegalBet, IllegalMove, PlayerSeat
from tables.models import LiveSeat, LiveTable
from tables.play.display.state import TableState, state_of
from tables.play.press import Press
from tables.play.services.seats import Stale
from tables.play.table import TableKind
from tables.web import doorbell
from tables.web.addresses import link_for_others
from tables.web.responses import go_to

from .display.company import company_for
from .display.felt import Seen, felt_for
from .display.others import others_for, redraw_context, seat_marked
from .display.tools import tools_for
from .room import Room
from .services import actions, seating
from .services.advancing import look_shared, share

NEARLY_DUE = timedelta(milliseconds=250)
Service = Callable[..., Room]


def room_or_404(code: str, is_practice: bool = False) -> Room:
    """Other requests share it, so change only a copy."""
    with suppress(LiveTable.DoesNotExist):
        if (room := look_shared(code.lower())).table.is_practice == is_practice:
            return room
    raise Http404


class LiveTableKind(TableKind):
    folder, has_watchers = "live", True
    is_practice = False
    room: Room

    # The presses that are neither a bet nor a move: by their action, or by the field they send.
    by_action: ClassVar[dict[str, Service]] = {
        "sit-out": actions.sit_out,
        "deal-in": actions.deal_in,
        "stay": actions.stay,
        "buy-in": seating.buy_in,
        "add-bot": seating.add_bots,
        "fill": partial(seating.add_bots, fill=True),
    }
    by_field: ClassVar[dict[str, Service]] = {
        "reaction": actions.react,
        "remove": seating.remove,
        "readmit": seating.let_back_in,
    }

    def load(self) -> HttpResponse | None:
        request = self.request
        is_redraw = request.htmx and request.method != "POST"
        sent = request.GET if is_redraw else request.POST
        self.seen = Seen.parse(sent.get("seen", "")) if request.htmx else None
        self.room = room_or_404(self.address["code"], self.is_practice)
        table, seen = self.room.table, self.seen
        if table.closed_at:
            return self.closed()
        if not (is_redraw and seen):
            return None
        # A page whose timer rang a moment early, by this server's clock, needs a new timer.
        if seen.revision == table.revision and not table.is_due(timezone.now() + NEARLY_DUE):
            return HttpResponse(status=204)
        mark = sent.get("own", "")
        seat = None if self.is_practice else seat_marked(self.room, mark)
        if seat and (others := others_for(self.room, seat, seen, mark)):
            return reswap(HttpResponse(render_to_string("live/others.html", others)), "none")
        return None

    @property
    def mine(self) -> LiveSeat | None:
        seat = self.room.seat_of(self.request.user.pk)
        return seat if seat and not seat.leaving else None

    def require(self, revision: str) -> None:
        if self.mine and revision != self.room.revision_of(self.mine):
            raise Stale

    def apply(self, press: Press) -> HttpResponse | None:
        if press.action == "leave":
            return self.leave()
        if field := next((name for name in self.by_field if name in press.form), None):
            self.call(self.by_field[field], press.form[field])
        elif press.action in self.by_action:
            self.call(self.by_action[press.action])
        else:
            super().apply(press)
        return None

    def deal(self, press: Press) -> None:
        bet, *more = press.bets
        if more:
            raise IllegalBet("A live table deals one hand to each player.")
        self.call(actions.bet, press.revision, bet, press.client_seed)

    def move(self, press: Press) -> None:
        self.call(actions.make_move, press.revision, press.move)

    def call(self, service: Service, *arguments: object) -> None:
        self.room = share(service(self.room.copy(), self.request.user, *arguments))

    def leave(self) -> HttpResponse:
        request, mine = self.request, self.mine
        with suppress(IllegalMove):  # Another tab has just left.
            self.call(seating.leave)
        if mine and self.room.seat_of(request.user.pk):
            messages.info(request, "You left the table. Your hand stands, and will be paid.")
        elif mine and mine.round_row_id:
            messages.info(request, "You left the table. Your rounds are in your history.")
        return go_to(request, reverse("live"))

    def state(self) -> TableState:
        room, mine = self.room, self.mine
        felt = felt_for(room, mine, self.seen)
        has_side_bets = mine is not None and not self.is_practice
        state = state_of(
            room.game_of(mine) if mine else PlayerSeat(room.terms, room.deck),
            room.shoe,
            felt,
            mode="Live" if room.table.is_public else "Private",
            revision=room.revision_of(mine) if mine else "",
            may_bet=mine is not None and room.offers_bet_to(mine),
            side_bets=self.request.user.side_bets.split() if has_side_bets else None,
            spots=room.table.spots,
            graded=room.settled_round_of(mine) if mine and felt.result else None,
        )
        return replace(
            state,
            bankroll=mine.bankroll if mine else None,
            score=room.scores.get(mine.session_id) if mine else None,
            betting=state.betting and state.betting._replace(label="Bet"),
            clock=room.clock,
        )

    def context(self) -> dict[str, object]:
        request, room, mine = self.request, self.room, self.mine
        return {
            **redraw_context(room, mine),
            "company": company_for(room, mine, self.seen),
            "tools": tools_for(room, mine),
            "lost": None if mine else room.seat_lost_by(request.user.pk),
            "code": room.table.code,
            "link": partial(link_for_others, request, request.path),
            "doorbell": doorbell.stream_url(request, room.table.channel),
        }

    def why_stale(self) -> str:
        if self.mine and self.mine.timeouts:
            return "Your time ran out first, so that press changed nothing."
        return super().why_stale()

    def closed(self) -> HttpResponse:
        """The last shoe was retired as the table closed, so its seed is no longer a secret."""
        request, room = self.request, self.room
        if request.htmx or request.method == "POST":
            return go_to(request, request.path)
        shoe = room.table.shoes.exclude(client_seed="").order_by("pk").last()
        lost = room.seat_lost_by(request.user.pk)
        return render(request, "live/closed.html", {"shoe": shoe, "lost": lost})
