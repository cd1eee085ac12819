"""The kinds of table. `views.table` serves them all, and a kind says only what is its own."""

from abc import ABC, abstractmethod
from dataclasses import replace
from typing import ClassVar

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django_htmx.http import HttpResponseClientRefresh

from tables.coach.hints import hint_for
from tables.felt.laying import lay_out
from tables.felt.pieces import Felt
from tables.history.display.summary import summary_context
from tables.models import Session, Shoe, load_book
from tables.web.guards import PlayerRequest
from tables.web.responses import go_to

from .display.coaching import coaching_for, next_bet_for, off_ramp
from .display.state import TableState, state_of
from .press import Press
from .services import actions
from .services.seats import SessionSeat, keep_seat, seat_of, take_kept_seat

STALE = "The table had already moved on, so that press changed nothing."
MOVED = "You took a new seat in another window."


class TableKind(ABC):
    """One request's table. A method that returns a response has it sent in the table's place."""

    # Its table.html is what each press redraws, and its page.html stands around that.
    folder: ClassVar[str]
    has_watchers: ClassVar[bool] = False  # who need no login

    def __init__(self, request: PlayerRequest, **address: str) -> None:
        self.request, self.address = request, address
        self.press = Press.parse(request.POST)  # A page that only looks has pressed nothing.

    @abstractmethod
    def load(self) -> HttpResponse | None:
        """Read the table, and apply what is due. It is called again after a refused press."""

    @abstractmethod
    def require(self, revision: str) -> None:
        """Raise `Stale`, unless a page with this revision shows the player's hand as it is."""

    def apply(self, press: Press) -> HttpResponse | None:
        """A kind with more to press takes those presses first, and passes the rest on to here."""
        self.require(press.revision)
        if press.action == "deal":
            self.deal(press)
        else:
            self.move(press)
        return None

    @abstractmethod
    def deal(self, press: Press) -> None: ...

    @abstractmethod
    def move(self, press: Press) -> None: ...

    @abstractmethod
    def state(self) -> TableState: ...

    def context(self) -> dict[str, object]:
        """What its templates need beside the state. It must hold no secret either."""
        return {}

    def why_stale(self) -> str:
        return STALE

    def after_press(self) -> None:  # noqa: B027
        """The press went through and has been answered, so this request is done with its rows."""


class SessionTable(TableKind):
    """One player against the dealer, with shoes of their own."""

    seat: SessionSeat
    shown_steps: int | None = None  # of the round, before a press. Those after are animated.

    def kept_seat(self) -> SessionSeat | None:
        """As this process left it after the last press, which saves reading it for the next."""
        return take_kept_seat(self.request.user, self.press.revision) if self.press.plays else None

    def after_press(self) -> None:
        keep_seat(self.seat)

    @property
    def version(self) -> str:
        """What a page sends as `shown`, when it asks whether it has fallen behind."""
        return self.seat.revision

    def unless_changed(self) -> HttpResponse | None:
        is_current = self.request.htmx and self.request.GET.get("shown") == self.version
        return HttpResponse(status=204) if is_current else None

    def context(self) -> dict[str, object]:
        return {"version": self.version} if self.seat.session.is_open else {}

    def require(self, revision: str) -> None:
        self.seat.require(revision)

    def apply(self, press: Press) -> HttpResponse | None:
        game = self.seat.game
        shown = len(game.round.steps) if game.round and game.in_round else 0
        super().apply(press)
        self.shown_steps = shown
        return None

    def state(self) -> TableState:
        seat = self.seat
        session, game = seat.session, seat.game
        # The last round stays in view, unless the player has had its cards shuffled in.
        cleared = seat.shoe.is_fresh and seat.shoe.reason == Shoe.Reason.ASKED
        round = None if cleared else game.round
        felt = lay_out(round, game.rules, since=self.shown_steps) if round else Felt()
        is_solo = session.kind == Session.Kind.SOLO
        return state_of(
            game,
            seat.shoe,
            felt,
            mode=session.mode,
            revision=seat.revision,
            may_bet=session.is_open and not game.in_round,
            spots=game.table.max_spots if is_solo else 1,
            side_bets=self.request.user.side_bets.split() if is_solo else None,
            practice=session.practice,
            graded=seat.round_row if felt.settled and is_solo else None,
        )


class SoloTable(SessionTable):
    folder = "play"

    def load(self) -> HttpResponse | None:
        request, seat = self.request, self.kept_seat()
        if not (seat and seat.session.kind == Session.Kind.SOLO):
            seat = seat_of(request.user)
        if seat is None:
            return self._summary()
        self.seat = seat
        # A tab left on an earlier session has its title and rules too.
        shown = self.press.revision or request.GET.get("shown")
        if request.htmx and shown and not seat.is_session_of(shown):
            messages.info(request, STALE if self.press.revision else MOVED)
            return HttpResponseClientRefresh()
        return self.unless_changed()

    def apply(self, press: Press) -> HttpResponse | None:
        self.require(press.revision)
        match press.action:
            case "shuffle":
                actions.shuffle(self.seat)
                return None
            case "hint":
                actions.take_hint(self.seat)
                return None
            case "cash-out":
                actions.cash_out(self.seat)
                return self._summary() if self.request.htmx else redirect("table")
        return super().apply(press)

    def deal(self, press: Press) -> None:
        actions.deal(self.seat, press.bets, press.client_seed)

    def move(self, press: Press) -> None:
        actions.make_move(self.seat, press.move)

    def state(self) -> TableState:
        state, seat = super().state(), self.seat
        session, game = seat.session, seat.game
        if game.in_round:
            hint = hint_for(game, load_book(session.book_id)) if session.has_hint else None
            state = replace(state, offers_hint=hint is None, hint=hint)
        if not session.practice:
            return state
        if game.round and game.in_round:
            coach = coaching_for(game, actions.advice_for(seat), game.round.spot.bet)
        elif state.grade:
            coach = coaching_for(game, state.grade.decision, state.grade.bet)
        else:
            coach = coaching_for(game)
        coach.next_bet = None if game.in_round else next_bet_for(game, session)
        ramp = session.player.ramp_for(game.rules)
        return replace(state, coach=coach, off_ramp=off_ramp(game, ramp, seat.round_row, seat.shoe))

    def context(self) -> dict[str, object]:
        # The last hand is played out like any other. The summary is a press away.
        session = self.seat.session
        return {"broke": session} if session.went_broke else super().context()

    def _summary(self) -> HttpResponse:
        request = self.request
        finished = request.user.sessions.filter(kind=Session.Kind.SOLO, ended_at__isnull=False)
        session = finished.select_related("book").order_by("ended_at", "id").last()
        if session is None:
            return go_to(request, "/")
        context = summary_context(session)
        if session.went_broke:
            last = session.rounds.get(number=session.rounds_dealt)
            context["felt"] = lay_out(last.to_round(), session.to_table().rules)
        return render(request, "play/ended.html" if request.htmx else "play/page.html", context)
