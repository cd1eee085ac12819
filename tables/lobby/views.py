"""The front page, and choosing a table."""

from contextlib import suppress

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from tables.boards.display import winnings_page
from tables.engine import TABLES, BlackjackError, Table
from tables.live.display.listing import ListedTable, public_tables
from tables.models import CUSTOM, Player, Session
from tables.models.standings import month_of
from tables.picker.table_picker import table_for
from tables.play.services import actions
from tables.play.services.seats import (
    AlreadySeated,
    SessionSeat,
    Stale,
    is_ranked,
    seat_of,
    sit_down,
)
from tables.rules.forms import SavingForm
from tables.rules.views import render_form
from tables.strategy.waiting import wait_for_book
from tables.web.guards import PlayerRequest, player_of, player_required

from .display.offers import offers_with_terms
from .display.prompts import prompts_for, usual_table

_LISTED = 3


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    if player := player_of(request):
        return _lobby(request, player)
    return render(request, "lobby/welcome.html", {"live_tables": _live_tables()})


@player_required
def sit(request: PlayerRequest) -> HttpResponse:
    if request.method != "POST":  # back from logging in
        return redirect("home")
    try:
        table = _chosen_table(request)
    except BlackjackError as error:
        messages.error(request, str(error))
        return redirect("home")
    if isinstance(table, HttpResponse):
        return table
    if waiting := wait_for_book(request, table.rules):
        return waiting
    practice = "practice" in request.POST

    with suppress(AlreadySeated, Stale):  # a second click got there first
        if seat := seat_of(request.user):
            if _is_seated_at(seat, table, practice):
                return redirect("table")
            if seat.session.rounds_dealt and request.POST.get("leave") != seat.revision:
                return _ask_to_leave(request, seat, table)
            if seat.game.in_round:
                return redirect("table")
            actions.cash_out(seat)
        sit_down(request.user, table, practice=practice)
    return redirect("table")


def _chosen_table(request: PlayerRequest) -> Table | HttpResponse:
    """The table that was asked for, or the page that says why it cannot be had."""
    slug = request.POST.get("table", "vegas")
    solo = request.user.sessions.filter(kind=Session.Kind.SOLO)
    if slug == "again" and (last := solo.order_by("id").last()):
        return TABLES.get(last.table, last.to_table())
    if slug != CUSTOM:
        return table_for(slug)
    form = SavingForm(request.POST)
    if not form.is_valid() or (form.cleaned_data["name"] and not form.save(request.user)):
        return render_form(request, form)
    return form.table


def _is_seated_at(seat: SessionSeat, table: Table, practice: bool) -> bool:
    session = seat.session
    ranked = is_ranked(session.player, table, practice)
    return (session.to_table(), session.practice, session.ranked) == (table, practice, ranked)


def _ask_to_leave(request: PlayerRequest, seat: SessionSeat, table: Table) -> HttpResponse:
    choice = request.POST.dict() | {"leave": seat.revision}
    choice.pop("csrfmiddlewaretoken", None)
    context = {
        "session": seat.session,
        "in_round": seat.game.in_round,
        "table": table,
        "practice": "practice" in choice,
        "choice": choice.items(),
    }
    return render(request, "lobby/leave.html", context)


def _lobby(request: HttpRequest, player: Player) -> HttpResponse:
    table = usual_table(player)
    context = {
        "live_tables": _live_tables(),
        "prompts": prompts_for(player),
        "offers": offers_with_terms(),
        "saved_rules": player.saved_rules.all(),
        "table": table,
        "winnings": winnings_page(table.slug, month_of(timezone.now()), player, size=_LISTED),
        "sessions": player.sessions.played()
        .select_related("entry__match")
        .order_by("-pk")[:_LISTED],
    }
    return render(request, "lobby/lobby.html", context)


def _live_tables() -> list[ListedTable]:
    return public_tables(_LISTED)
