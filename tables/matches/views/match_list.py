"""The way to a match: a quick one, today's, one by its code, or a new one."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from tables.engine import IllegalMove
from tables.engine.match_deals import MatchFormat
from tables.guests import admit, known_name
from tables.matches.display.listing import listed_matches
from tables.matches.display.standings import listed_entries
from tables.matches.forms import CodeForm, MatchForm
from tables.matches.services import entries, making, quick
from tables.models import Entry, Match
from tables.models.book import Calculation
from tables.reports.paging import page_of
from tables.strategy.count_guides import guide_for
from tables.strategy.waiting import wait_for, wait_for_book
from tables.web.guards import PlayerRequest, player_of, player_required
from tables.web.limits import (
    MATCHES,
    WRONG_CODES,
    Limit,
    client_network,
    over_guest_limit,
    over_limit,
    refund,
)
from tables.web.responses import posted, refuse
from tables.web.stale import logs_in

from .visits import Visit, match_page

_LISTED = 10
QUICK_MATCHES = Limit("quick matches", 2400, 3600)  # one a minute for each of a class of 40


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
            return redirect(form.found)

    today = Visit.of(request, making.todays_match())
    entrants = listed_entries(today.match, today.entry).count()
    context = {"form": form, "today": today, "entrants": entrants}
    if player := player_of(request):
        entered = Entry.objects.filter(player=player, removed=False)
        own = Match.objects.filter(
            pk__in=entered.values("match").union(player.matches.values("pk"))
        )
        own = own.exclude(is_quick=True, client_seed="", closes_at__lte=timezone.now())
        page = page_of(own.order_by("-pk"), request.GET.get("page"), _LISTED)
        context |= {"page": page, "listed": listed_matches(list(page), player)}
        context["quick"] = quick.open_entries(player).first()
    return render(request, "matches/index.html", context)


@player_required
def new(request: PlayerRequest) -> HttpResponse:
    if request.user.is_guest:
        return _ask_to_sign_up(request)
    asked = (request.GET.get(name, "") for name in ("table", "format"))
    form = MatchForm(posted(request), request.user, *asked)
    if not form.is_valid():
        return render(request, "matches/new.html", {"form": form})
    if held_up := wait_for_solver(request, form.plan) or over_limit(request, MATCHES):
        return held_up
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


@logs_in(lambda request: redirect("matches"))
@never_cache
def quick_match(request: HttpRequest) -> HttpResponse:
    """A visitor becomes a guest. Nobody else will see them, so they need no nickname."""
    if request.method != "POST":
        return redirect("matches")
    formats = {format.value: format for format in quick.NAMES}
    if (format := formats.get(request.POST.get("format", "hard").strip().lower())) is None:
        return refuse(request, 400, "No such format", "A quick match is “hard” or “counting”.")
    if refused := over_limit(request, QUICK_MATCHES) or over_guest_limit(request):
        return refused
    name = known_name(request)
    match = quick.quick_match(admit(request), name or "Guest", format)
    if match.format != format:
        messages.info(request, "You have a quick match open. Finish it to start another.")
    return redirect(match.table_url)


@player_required
@require_POST
@match_page
def rematch(request: PlayerRequest, visit: Visit) -> HttpResponse:
    """The site's own match has a rematch tomorrow. Until then there is a challenge to send."""
    match, entry = visit.match, visit.entry
    if not visit.may_ask_for_rematch:
        return refuse(request, 404, "No rematch yet", "Finish this match first.")
    if not match.open_rematch and (refused := over_limit(request, MATCHES)):
        return refused
    if entry and match.day:
        again = making.make_challenge(request.user, entry.name)
    else:
        again = making.rematch_of(match)
    if "screen" in request.POST:
        return redirect("match-screen", again.token)
    try:
        if entry and not entry.removed:
            entries.join(again, request.user, entry.name)
    except IllegalMove as refusal:
        messages.error(request, str(refusal))
    return redirect(again)


def wait_for_solver(request: HttpRequest, plan: making.MatchPlan) -> HttpResponse | None:
    """A counting match is scored by its rules' card effects, so it needs those as well."""
    rules = plan.table.rules
    if waiting := wait_for_book(request, rules):
        return waiting
    if plan.format is MatchFormat.COUNTING and not guide_for(rules):
        return wait_for(request, Calculation.of(Calculation.Kind.GUIDE, rules))
    return None


def _ask_to_sign_up(request: PlayerRequest) -> HttpResponse:
    messages.info(request, "Sign up to make a match. You keep all that you have played.")
    return redirect(reverse("signup", query={"next": reverse("matches")}))
