"""The front page, and choosing a table."""

from contextlib import suppress

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from tables.boards.display import ratings_of, winnings_page
from tables.clubs.display.programme import programmes_at_home
from tables.engine import TABLES, BlackjackError, Malformed, Table
from tables.live.display.listing import public_tables
from tables.models import CUSTOM, Player
from tables.models.daily import streak_of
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

from .display.offers import offers_for
from .display.prompts import prompts_for, usual_seat

_LISTED = 3


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    if player := player_of(request):
        return _lobby(request, player)
    return render(request, "lobby/welcome.html", {"live_tables": public_tables(_LISTED)})


@player_required
def sit(request: PlayerRequest) -> HttpResponse:
    if request.method != "POST":
        return _ask_to_leave(request)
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
                # On a page of its own, so that Back does not have to send a form again.
                choice = request.POST.copy()
                choice.pop("csrfmiddlewaretoken", None)
                choice["leave"] = seat.revision
                return redirect(f"{request.path}?{choice.urlencode()}")
            if seat.game.in_round:
                return redirect("table")
            actions.cash_out(seat)
        sit_down(request.user, table, practice=practice)
    return redirect("table")


def _chosen_table(request: PlayerRequest) -> Table | HttpResponse:
    """The table that was asked for, or the page that says why it cannot be had."""
    if request.POST.get("table") != CUSTOM:
        return _table_named_in(request.POST, request.user)
    form = SavingForm(request.POST)
    if not form.is_valid() or (form.cleaned_data["name"] and not form.save(request.user)):
        return render_form(request, form)
    return form.table


def _table_named_in(choice: QueryDict, player: Player) -> Table:
    """Play again names a session. Its table is taken as it is now, if it is still there."""
    if "again" not in choice:
        return table_for(choice.get("table", "vegas"))
    pk = choice.get("again", "")[:18]
    if (session := player.sessions.filter(pk=int(pk) if pk.isdecimal() else 0).first()) is None:
        raise Malformed("That session is not in your history. Choose a table.")
    saved = player.saved_rules.filter(name=session.saved_name).first()
    return saved.to_table() if saved else TABLES.get(session.table, session.to_table())


def _is_seated_at(seat: SessionSeat, table: Table, practice: bool) -> bool:
    session = seat.session
    ranked = is_ranked(session.player, table, practice)
    return (session.to_table(), session.practice, session.ranked) == (table, practice, ranked)


def _ask_to_leave(request: PlayerRequest) -> HttpResponse:
    """Once that seat has been given up, as after Back, there is nothing left to ask."""
    choice, seat, table = request.GET, seat_of(request.user), None
    if choice.get("table") == CUSTOM:
        form = SavingForm(choice)
        table = form.table if form.is_valid() else None
    else:
        with suppress(BlackjackError):
            table = _table_named_in(choice, request.user)
    if not (table and seat and seat.is_session_of(choice.get("leave", ""))):
        return redirect("home")
    context = {
        "session": seat.session,
        "in_round": seat.game.in_round,
        "table": table,
        "practice": "practice" in choice,
        "choice": (choice.dict() | {"leave": seat.revision}).items(),
    }
    return render(request, "lobby/leave.html", context)


def _lobby(request: HttpRequest, player: Player) -> HttpResponse:
    table, practice = usual_seat(player)
    context = {
        "live_tables": public_tables(_LISTED),
        "prompts": prompts_for(player),
        "programmes": programmes_at_home(player),
        "ratings": ratings_of(player),
        "streak": streak_of(player),
        "offers": list(offers_for(player)),
        "practice": practice,
        "table": table,
        "winnings": winnings_page(table.slug, month_of(timezone.now()), player, size=_LISTED),
    }
    return render(request, "lobby/lobby.html", context)
