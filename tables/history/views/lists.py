"""A player's own rounds and sessions, as lists and as downloads."""

from django.db.models import Prefetch
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone

from tables.history.display.csv_export import csv_export, decisions_export
from tables.history.display.json_export import json_export
from tables.history.display.listing import listed_rounds, table_url
from tables.history.display.snapshot import Snapshot
from tables.history.display.summary import summary_context
from tables.history.forms import RoundHistoryFilter, SessionHistoryFilter
from tables.models import Session
from tables.reports.paging import page_of
from tables.reports.spreadsheets import CSV_TYPE
from tables.web.guards import PlayerRequest, player_required
from tables.web.limits import EXPORTS, rate_limited

_EXPORTS = {  # by the ending of the file's name
    ".csv": (csv_export, CSV_TYPE),
    "-decisions.csv": (decisions_export, CSV_TYPE),
    ".json": (json_export, "application/json"),
}


@player_required
def rounds(request: PlayerRequest) -> HttpResponse:
    form = RoundHistoryFilter(request.GET)
    sessions = Prefetch("session", Session.objects.select_related("entry__match"))
    rows = request.user.rounds.released().prefetch_related(sessions).order_by("-pk")
    page = page_of(form.narrow(rows), request.GET.get("page"))
    context = {"form": form, "page": page, "lines": listed_rounds(page)}
    context["held"] = request.user.sessions.holding_grades().filter(rounds_dealt__gt=0).exists()
    return render(request, "history/rounds.html", context)


@player_required
def sessions(request: PlayerRequest) -> HttpResponse:
    form = SessionHistoryFilter(request.GET)
    rows = request.user.sessions.played().select_related("entry__match").order_by("-pk")
    page = page_of(form.narrow(rows), request.GET.get("page"))
    return render(request, "history/sessions.html", {"form": form, "page": page})


@player_required
def session(request: PlayerRequest, pk: int) -> HttpResponse:
    own = request.user.sessions.released().select_related("book")
    session = get_object_or_404(own, pk=pk)
    page = page_of(session.rounds.settled().order_by("-number"), request.GET.get("page"))
    context = {
        "rules": session.rules_in_words,
        "table_url": table_url(session),
        "page": page,
        "lines": listed_rounds(page),
    }
    return render(request, "history/session.html", context | summary_context(session))


@player_required
@rate_limited(EXPORTS)
def export(request: PlayerRequest, ending: str) -> StreamingHttpResponse:
    write, content_type = _EXPORTS[ending]
    name = f"blackjack-{timezone.now():%Y-%m-%d}{ending}"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return StreamingHttpResponse(write(Snapshot(request.user)), content_type, headers=headers)
