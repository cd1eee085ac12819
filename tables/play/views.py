"""The one view of every table: an address that draws it, and takes every press."""

from dataclasses import replace

from django.http import HttpResponse, QueryDict
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from django.views.decorators.vary import vary_on_headers

from tables.engine import BlackjackError
from tables.strategy.count_guides import progress_of
from tables.web.guards import PlayerRequest, player_required

from .display import with_typed
from .press import Press
from .services.seats import Stale, choose_side_bets
from .table import TableKind


@require_http_methods(["GET", "HEAD", "POST"])
def table(request: PlayerRequest, kind: type[TableKind], **address: str) -> HttpResponseBase:
    """The URL gives the kind: `path("table/", table, {"kind": SoloTable})`."""
    is_watching = kind.has_watchers and request.method != "POST"
    return (_for_anybody if is_watching else _for_a_player)(request, kind(request, **address))


def _answer(request: PlayerRequest, table: TableKind) -> HttpResponse:
    if instead := table.load():
        return instead
    if request.method != "POST":
        # A link may fill in the bet, but it may not choose the player's seed.
        link = request.GET.copy()
        link.pop("client_seed", None)
        return _draw(table, typed=link)

    press = Press.parse(request.POST)
    try:
        if press.changes_only_the_page:
            table.require(press.revision)
            return _draw(table, typed=press.form)
        if press.action == "side-bets":  # It is the player's own, whatever the table is doing.
            choose_side_bets(request.user, press.form.getlist("side_bet"))
        else:
            instead = table.apply(press)
    # A refused press may have touched the game in memory, so the table is loaded again.
    except Stale:
        return table.load() or _draw(table, problem=table.why_stale())
    except BlackjackError as error:
        return table.load() or _draw(table, problem=str(error), typed=press.form)
    return instead or (_draw(table) if request.htmx else redirect(request.path))


_for_a_player = player_required(_answer)
_for_anybody = never_cache(vary_on_headers("HX-Request")(_answer))


def _draw(table: TableKind, *, problem: str = "", typed: QueryDict | None = None) -> HttpResponse:
    state = replace(table.state(), problem=problem)
    state = with_typed(state, typed) if typed else state
    request, context = table.request, {"state": state, **table.context()}
    partial = f"{table.folder}/table.html"
    if request.htmx:
        return render(request, partial, context)
    page = {"partial": partial, "working": progress_of(state.table.rules)}
    return render(request, f"{table.folder}/page.html", page | context)
