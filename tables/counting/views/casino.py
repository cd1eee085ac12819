"""Casino practice: the way in, and the report card."""

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from tables.coach.ramp import TRUE_COUNTS, USUAL_RAMP, step_label
from tables.counting.forms import CasinoForm
from tables.counting.report_card import PASS_PERCENT, report_card
from tables.counting.services import casino
from tables.live.services import seating
from tables.live.views import NEW_TABLES
from tables.models import CasinoPractice, Player
from tables.strategy.waiting import wait_for_book
from tables.web.guards import PlayerRequest, player_required
from tables.web.limits import over_limit
from tables.web.responses import posted

LISTED = 5


@require_http_methods(["GET", "HEAD", "POST"])
@player_required
def start(request: PlayerRequest) -> HttpResponse:
    player = request.user
    form = CasinoForm(posted(request), player, request.GET.get("table", ""))
    if form.is_valid():
        terms, rounds, pace = (form.cleaned_data[name] for name in ("table", "rounds", "pace"))
        refused = wait_for_book(request, terms.rules) or over_limit(request, NEW_TABLES)
        return refused or redirect(casino.start(player, terms, rounds=rounds, pace=pace).table)
    ended = _practices_of(player).exclude(session__ended_at=None)
    context = {
        "form": form,
        "ramp": zip(
            map(step_label, TRUE_COUNTS), (player.to_ramp() or USUAL_RAMP).bets, strict=True
        ),
        "own": seating.own_table(player.pk, is_practice=True),
        "earlier": ended.order_by("-pk")[:LISTED],
    }
    return render(request, "counting/start.html", context)


@require_safe
@player_required
def report(request: PlayerRequest, code: str) -> HttpResponse:
    practice = get_object_or_404(_practices_of(request.user), table__code=code)
    if practice.session.is_open:
        return redirect(practice.table)
    casino.mark(practice)
    context = {"practice": practice, "parts": report_card(practice), "pass_mark": PASS_PERCENT}
    return render(request, "counting/report.html", context | {"session": practice.session})


def _practices_of(player: Player) -> QuerySet[CasinoPractice]:
    return CasinoPractice.objects.filter(session__player=player).select_related("session", "table")
