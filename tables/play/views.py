"""The one view of every table: an address that draws it, and takes every press."""

from dataclasses import replace

from django.core.exceptions import ObjectDoesNotExist
from django.http import HttpResponse, QueryDict
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from django.views.decorators.vary import vary_on_headers

from tables.engine import BlackjackError
from tables.engine.errors import BadSeed
from tables.strategy.count_guides import progress_of
from tables.web.guards import PlayerRequest, player_required

from .display.typed import with_typed
from .services.seats import Stale, choose_side_bets
from .table import TableKind


@require_http_methods(["GET", "HEAD", "POST"])
def table(request: PlayerRequest, kind: type[TableKind], **address: str) -> HttpResponseBase:
    """The URL gives the kind: `path("table/", table, {"kind": SoloTable})`."""
    is_watching = kind.has_watchers and request.method != "POST"
    return (_for_anybody if is_watching else _for_a_player)(request, kind(request, **address))


def _answer(request: PlayerRequest, table: TableKind) -> HttpResponse:
    # A refused press may have touched the game in memory, so the table is loaded again.
    try:
        return table.load() or (_take_press if request.method == "POST" else _show)(table)
    except (Stale, ObjectDoesNotExist):  # Staff, or another tab, may have deleted a row meanwhile.
        return table.load() or _draw(table, table.why_stale())
    except BlackjackError as error:
        return table.load() or _draw(table, error, typed=table.press.form)


_for_a_player = player_required(_answer)
_for_anybody = never_cache(vary_on_headers("HX-Request")(_answer))


def _show(table: TableKind) -> HttpResponse:
    link = table.request.GET.copy()
    link.pop("client_seed", None)  # A link may fill in the bet, but not choose the player's seed.
    return _draw(table, typed=link)


def _take_press(table: TableKind) -> HttpResponse:
    request, press = table.request, table.press
    if press.changes_only_the_page:
        table.require(press.revision)
        return _draw(table, typed=press.form)
    if press.action == "side-bets":  # It is the player's own, whatever the table is doing.
        choose_side_bets(request.user, press.form.getlist("side_bet"))
    elif instead := table.apply(press):
        return instead
    response = _draw(table) if request.htmx else redirect(request.path)
    table.after_press()
    return response


def _draw(
    table: TableKind, problem: Exception | str = "", *, typed: QueryDict | None = None
) -> HttpResponse:
    state = table.state()
    if problem:
        state = replace(state, problem=str(problem), problem_is_seed=isinstance(problem, BadSeed))
    state = with_typed(state, typed) if typed else state
    request, context = table.request, {"state": state, **table.context()}
    partial = f"{table.folder}/table.html"
    if request.htmx:
        return render(request, partial, context)
    page = {"partial": partial, "working": progress_of(state.table.rules)}
    return render(request, f"{table.folder}/page.html", page | context)
