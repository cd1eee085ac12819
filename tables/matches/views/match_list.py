"""The way to a match: today's, one by its code, or a new one."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from tables.engine import IllegalMove
from tables.matches.display.standings import listed_entries
from tables.matches.forms import CodeForm, MatchForm
from tables.matches.services import entries, making
from tables.models import Entry, Match
from tables.reports.paging import page_of
from tables.strategy.waiting import wait_for_book
from tables.web.guards import PlayerRequest, player_of, player_required
from tables.web.limits import (
    MATCHES,
    WRONG_CODES,
    client_network,
    over_limit,
    refund,
)
from tables.web.responses import posted, refuse

from .visits import Visit, match_page

_LISTED = 10


@never_cache
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    form = CodeForm(request.GET if "code" in request.GET else None)
    if form.is_bound:
        # Paid for first, or a guesser who has run out could still tell a right code.
        if refused := over_limit(request, WRONG_CODES):
            return refused
        if form.is_valid():
            refund(WRONG_CODES, client_network(request))
            return redirect(form.match)

    today = Visit.of(request, making.todays_match())
    entrants = listed_entries(today.match, today.entry).count()
    context = {"form": form, "today": today, "entrants": entrants}
    if player := player_of(request):
        entered = Entry.objects.filter(player=player, removed=False)
        own = Match.objects.filter(
            pk__in=entered.values("match").union(player.matches.values("pk"))
        )
        page = page_of(own.order_by("-pk"), request.GET.get("page"), _LISTED)
        listed = entered.filter(match__in=list(page))
        played = dict(listed.values_list("match", "session__rounds_played"))
        context |= {"page": page, "own": [(match, played.get(match.pk)) for match in page]}
    return render(request, "matches/index.html", context)


@player_required
def new(request: PlayerRequest) -> HttpResponse:
    if request.user.is_guest:
        return _ask_to_sign_up(request)
    form = MatchForm(posted(request), request.user, request.GET.get("table", ""))
    if not form.is_valid():
        return render(request, "matches/new.html", {"form": form})
    if refused := wait_for_book(request, form.plan.table.rules) or over_limit(request, MATCHES):
        return refused
    return redirect(making.make_match(form.plan, organiser=request.user))


@player_required
def challenge(request: PlayerRequest) -> HttpResponse:
    player = request.user
    if request.method != "POST":  # back from logging in
        return redirect("matches")
    if player.is_guest:
        return _ask_to_sign_up(request)
    if refused := over_limit(request, MATCHES):
        return refused
    match = making.make_challenge(player, player.username)
    entries.join(match, player, player.username)
    return redirect(match)


@player_required
@require_POST
@match_page
def rematch(request: PlayerRequest, visit: Visit) -> HttpResponse:
    """The site's own match has a rematch tomorrow. Until then there is a challenge to send."""
    match, entry = visit.match, visit.entry
    if entry is None or not entry.has_finished:
        return refuse(request, 404, "No rematch yet", "Finish this match first.")
    if not match.open_rematch and (refused := over_limit(request, MATCHES)):
        return refused
    again = (
        making.make_challenge(request.user, entry.name) if match.day else making.rematch_of(match)
    )
    try:
        entries.join(again, request.user, entry.name)
    except IllegalMove as refusal:
        messages.error(request, str(refusal))
    return redirect(again)


def _ask_to_sign_up(request: PlayerRequest) -> HttpResponse:
    messages.info(request, "Sign up to make a match. You keep all that you have played.")
    return redirect(reverse("signup", query={"next": reverse("matches")}))
