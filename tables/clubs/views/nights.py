"""Planning, repeating and entering a night, and sitting down at the club's live table."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from tables.clubs.forms import NightForm
from tables.clubs.services import live_table, nights
from tables.live.views import NEW_TABLES
from tables.matches.views.match_list import wait_for_solver
from tables.models import Match, Member
from tables.web.guards import PlayerRequest
from tables.web.limits import MATCHES, over_limit
from tables.web.responses import posted

from .visits import Visit, members_page, organisers_page


@organisers_page
def new(request: PlayerRequest, visit: Visit) -> HttpResponse:
    form = NightForm(posted(request), request.user, visit.club)
    if not form.is_valid():
        return render(request, "clubs/new_night.html", {"club": visit.club, "form": form})
    if refused := wait_for_solver(request, form.plan) or over_limit(request, MATCHES):
        return refused
    return redirect(nights.make_night(visit.club, form.plan))


@organisers_page
@require_POST
def repeat(request: PlayerRequest, visit: Visit) -> HttpResponse:
    if refused := over_limit(request, MATCHES):
        return refused
    match = nights.repeat_last_night(visit.club)
    return redirect("match-screen" if "screen" in request.POST else "match", match.token)


@organisers_page
@require_POST
def skip(request: PlayerRequest, visit: Visit) -> HttpResponse:
    nights.skip_week(visit.club, request.POST.get("due", ""))
    messages.success(request, "That week is skipped.")
    return redirect(visit.club)


@members_page
@require_POST
def enter(request: PlayerRequest, visit: Visit, member: Member, number: int) -> HttpResponse:
    return go_in(member, get_object_or_404(visit.club.matches, pk=number))


def go_in(member: Member, match: Match) -> HttpResponse:
    entry = nights.enter(member, match)
    return redirect(match.table_url if match.is_open and entry.session.is_open else match)


@members_page
@require_POST
def sit(request: PlayerRequest, visit: Visit, member: Member) -> HttpResponse:
    refused = None if visit.club.open_table else over_limit(request, NEW_TABLES)
    return refused or redirect(live_table.sit_down(member))
