"""Casino practice: the way in, the table and the report card."""

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse, QueryDict
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from tables.coach.ramp import TRUE_COUNTS, USUAL_RAMP, step_label
from tables.counting.display import PACES, stage_of, tray_of, without_help
from tables.counting.forms import CasinoForm
from tables.counting.report_card import PASS_PERCENT, report_card
from tables.counting.services import casino
from tables.drills.forms import RunningCountForm, cleaned
from tables.engine import Move, parse_money
from tables.live.room import Room
from tables.live.services import actions, seating
from tables.live.services.advancing import look
from tables.live.views.seats import NEW_TABLES
from tables.live.views.table import Variant, is_up_to_date, respond
from tables.models import CasinoPractice, Player
from tables.play.display import TableState
from tables.play.views import render_table
from tables.strategy.waiting import wait_for_book
from tables.web.guards import PlayerRequest, player_required
from tables.web.limits import over_limit
from tables.web.responses import go_to, posted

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


@require_http_methods(["GET", "HEAD", "POST"])
@player_required
def table(request: PlayerRequest, code: str) -> HttpResponseBase:
    practices = _practices_of(request.user).filter(table__code=code)
    if practices.exists():
        room = look(code)
        if request.POST.get("action") == "leave":
            casino.finish(room, request.user)
        elif not room.table.closed_at:
            if is_up_to_date(request, room.table):
                return HttpResponse(status=204)
            return respond(request, room, Variant(_apply, _render))
        elif room.seat_lost_by(request.user.pk):
            messages.info(request, "You were away for five minutes, so your practice has ended.")
    # A practice that ends before its first card leaves nothing behind.
    practice = practices.first()
    return go_to(request, practice.get_absolute_url() if practice else reverse("casino"))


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


def _apply(room: Room, player: Player, form: QueryDict) -> Room:
    revision = form.get("revision", "")
    match action := form.get("action", ""):
        case "deal":
            bet = parse_money(form.get("bet", ""))
            return casino.bet(room, player, revision, bet, form.get("client_seed", ""))
        case "count":
            return casino.answer(room, player, revision, cleaned(RunningCountForm(form))["running"])
        case "stay":
            return actions.stay(room, player)
        case _:
            return actions.make_move(room, player, revision, Move.parse(action))


def _render(
    request: PlayerRequest, room: Room, state: TableState, **context: object
) -> HttpResponse:
    stage = stage_of(casino.practice_at(room), room.shoe)
    state = without_help(state, stage)
    context |= {"stage": stage, "pace": PACES.get(room.table.bot_pace), "tray": tray_of(state)}
    return render_table(request, state, "counting", **context)
