"""Casino practice's table: a live one, with count checks and with no help."""

from contextlib import suppress

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.urls import reverse

from tables.drills.forms import RunningCountForm, cleaned
from tables.engine import IllegalMove
from tables.live.services import actions, seating
from tables.live.table import LiveTableKind
from tables.models import CasinoPractice
from tables.play.display.state import TableState
from tables.play.press import Press
from tables.web.responses import go_to

from . import services
from .display import PACES, stage_of, steps_in_words, tray_of, without_help


class CasinoTable(LiveTableKind):
    folder, has_watchers, is_practice = "counting", False, True
    by_action, by_field = {"stay": actions.stay}, {}  # The bots stay, and there are no new chips.

    def load(self) -> HttpResponse | None:
        with suppress(Http404):
            instead = super().load()
            if self.mine or self.room.table.closed_at:
                return instead
        return go_to(self.request, reverse("casino"))

    def apply(self, press: Press) -> HttpResponse | None:
        match press.action:
            case "count":
                said = cleaned(RunningCountForm(press.form))["running"]
                self.call(services.answer, press.revision, said)
            case "sit-out":
                self.call(services.sit_out, press.revision, press.client_seed)
            case _:
                return super().apply(press)
        return None

    def deal(self, press: Press) -> None:
        self.call(services.bet, press.revision, press.bets, press.client_seed)

    def leave(self) -> HttpResponse:
        """A hand in play stands. With nobody left to watch, the bots finish the round at once."""
        with suppress(IllegalMove):  # Another tab was first.
            self.call(seating.leave)
        return self.closed()

    def state(self) -> TableState:
        practice = services.practice_at(self.room)
        self.stage, self.ramp = stage_of(practice, self.room), practice.to_ramp()
        state = without_help(super().state(), self.stage)
        self.tray = tray_of(state)
        return state

    def context(self) -> dict[str, object]:
        return super().context() | {
            "stage": self.stage,
            "pace": PACES.get(self.room.table.bot_pace),
            "tray": self.tray,
            "steps": steps_in_words(self.ramp),
            "may_sit_out": self.ramp.sits_out,
        }

    def closed(self) -> HttpResponse:
        request, table = self.request, self.room.table
        if self.room.seat_lost_by(request.user.pk):
            messages.info(request, "You were away for five minutes, so your practice has ended.")
        # A practice that ends before its first card leaves nothing behind.
        practice = CasinoPractice.objects.filter(table=table, session__player=request.user).first()
        return go_to(request, practice.get_absolute_url() if practice else reverse("casino"))
