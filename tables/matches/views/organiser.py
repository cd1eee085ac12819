"""The organiser's pages: the roster, and starting and closing."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe

from tables.matches.display.roster import Roster, roster_csv, roster_of
from tables.matches.display.standings import standings_of
from tables.matches.services import closing, running
from tables.matches.tasks import finish_crowded_match, finish_match
from tables.reports.spreadsheets import CSV_TYPE
from tables.tasks import ask_for
from tables.web.guards import PlayerRequest

from .visits import Visit, organisers_page


@organisers_page
@require_POST
def start(request: PlayerRequest, visit: Visit) -> HttpResponse:
    running.start(visit.match)
    return _back(request, visit)


@organisers_page
@require_POST
def close(request: PlayerRequest, visit: Visit) -> HttpResponse:
    running.close(visit.match)
    ask_for(finish_crowded_match if visit.match.is_crowded else finish_match, visit.match.pk)
    return _back(request, visit)


def _back(request: PlayerRequest, visit: Visit) -> HttpResponse:
    return redirect("match-screen" if "screen" in request.POST else "match", visit.match.token)


@organisers_page
@require_POST
def remove(request: PlayerRequest, visit: Visit, number: int) -> HttpResponse:
    if entry := visit.match.entries.filter(pk=number, removed=False).first():
        closing.remove_entrant(entry)
        messages.success(request, f"{entry.name} is removed.")
    return redirect("match-roster", visit.match.token)


@organisers_page
@require_safe
def roster(request: PlayerRequest, visit: Visit) -> HttpResponse:
    context = {"visit": visit, "match": visit.match, "roster": _roster(visit)}
    return render(request, "matches/roster.html", context)


@organisers_page
@require_safe
def roster_as_csv(request: PlayerRequest, visit: Visit) -> HttpResponse:
    name = f"{slugify(visit.match.name) or 'match'}.csv"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(roster_csv(visit.match, _roster(visit)), CSV_TYPE, headers=headers)


def _roster(visit: Visit) -> Roster:
    standings = standings_of(visit.match, held=not visit.sees_chips)
    return roster_of(visit.match, standings, visit.rounds_shown)
