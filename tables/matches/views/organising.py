"""The organiser's pages: the big screen, the roster, and starting and closing."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from tables.matches.display.hardest import hard_hand, hardest_forks
from tables.matches.display.roster import Roster, roster_csv, roster_of
from tables.matches.display.standings import standings_of
from tables.matches.services import running
from tables.reports.spreadsheets import CSV_TYPE
from tables.web.guards import PlayerRequest

from .listening import is_unchanged, listening_context
from .visits import Visit, organisers_page

_ON_SCREEN = 10
_SCREEN_POLL = 2000  # ms. There is only one, so it need not slow down for a crowd.


@organisers_page
@require_POST
def start(request: PlayerRequest, visit: Visit) -> HttpResponse:
    running.start(visit.match)
    return _back(request, visit)


@organisers_page
@require_POST
def close(request: PlayerRequest, visit: Visit) -> HttpResponse:
    running.close(visit.match)
    return _back(request, visit)


def _back(request: PlayerRequest, visit: Visit) -> HttpResponse:
    return redirect("match-screen" if "screen" in request.POST else "match", visit.match.token)


@organisers_page
@require_POST
def remove(request: PlayerRequest, visit: Visit, number: int) -> HttpResponse:
    if entry := visit.match.entries.filter(pk=number, removed=False).first():
        running.remove_entrant(entry)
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
    return HttpResponse(roster_csv(_roster(visit)), CSV_TYPE, headers=headers)


def _roster(visit: Visit) -> Roster:
    standings = standings_of(visit.match, chips=visit.sees_chips)
    return roster_of(visit.match, standings, visit.rounds_shown)


@organisers_page
@require_safe
def screen(request: PlayerRequest, visit: Visit) -> HttpResponse:
    """A whole room sees this, so it shows nothing for the organiser's having played."""
    match = visit.match
    standings = standings_of(match, chips=match.has_everyone_finished())
    entrants = standings.entrants
    is_gathering = not match.is_closed and not any(line.played for line in entrants)
    context = {
        "visit": visit,
        "match": match,
        "standings": standings,
        "lines": standings.first(_ON_SCREEN),
        "arrivals": entrants[::-1] if is_gathering else None,
        "address": request.get_host() + reverse("matches").rstrip("/"),
    } | listening_context(request, match, standings, match.state)
    context["poll"] = context["poll"] and _SCREEN_POLL
    if not request.htmx:
        return render(request, "matches/screen.html", context)
    if request.GET.get("stage") != match.state:
        return HttpResponseClientRefresh()
    if is_unchanged(request, context):
        return HttpResponse(status=204)
    return render(request, "matches/screen_standings.html", context)


@organisers_page
@require_safe
def screen_hand(request: PlayerRequest, visit: Visit, number: int) -> HttpResponse:
    match = visit.match
    if not match.is_closed:
        messages.info(request, "Close the match first: these hands would spoil it.")
        return redirect("match-screen", match.token)
    forks = hardest_forks(match)
    if not 1 <= number <= len(forks):
        messages.info(request, "There are no more hands." if forks else "Nobody made an error.")
        return redirect("match-screen", match.token)
    hand = hard_hand(match, forks[number - 1])
    context = {"match": match, "hand": hand, "number": number, "hands": len(forks)}
    return render(
        request, "matches/screen_hand.html", context | {"answer": "answer" in request.GET}
    )
