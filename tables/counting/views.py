"""Casino practice: the way in, and the report card."""

from typing import NamedTuple

from django.db.models import QuerySet
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from tables.engine import Table
from tables.engine.rules import CONTINUOUS
from tables.live.services import seating
from tables.live.views import NEW_TABLES
from tables.models import CasinoPractice, Player
from tables.planner.services.ramps import usual_ramp
from tables.planner.services.simulations import Busy, want
from tables.simulator import Game, Ramp
from tables.strategy.links import planner_url
from tables.strategy.waiting import wait_for_book
from tables.web.guards import PlayerRequest, player_required
from tables.web.limits import client_network, over_limit
from tables.web.responses import posted

from . import services
from .display import steps_in_words
from .forms import CasinoForm
from .report_card import PASS_PERCENT, report_card

LISTED = 5


class Offer(NamedTuple):
    """The ramp that a practice would be marked against."""

    ramp: Ramp | None = None
    url: str = ""  # of the planner. Empty if the table cannot be counted.
    is_own: bool = False
    is_final: bool = True
    trouble: str = ""

    @property
    def steps(self) -> list[tuple[str, str]]:
        return steps_in_words(self.ramp) if self.ramp else []


@require_http_methods(["GET", "HEAD", "POST"])
@player_required
def start(request: PlayerRequest) -> HttpResponse:
    player = request.user
    form = CasinoForm(posted(request), player, request.GET)
    offer = _offer_at(request, form.shown_table)
    if form.is_valid():
        terms, rounds, pace = (form.cleaned_data[name] for name in ("table", "rounds", "pace"))
        if waiting := wait_for_book(request, terms.rules):
            return waiting
        if ramp := offer.ramp:
            return over_limit(request, NEW_TABLES) or redirect(
                services.start(player, terms, ramp, rounds=rounds, pace=pace).table
            )
    ended = _practices_of(player).exclude(session__ended_at=None)
    context = {
        "form": form,
        "offer": offer,
        "is_waiting": form.is_valid(),
        "own": seating.own_table(player.pk, is_practice=True),
        "earlier": ended.order_by("-pk")[:LISTED],
    }
    return render(request, "counting/start.html", context)


@require_safe
@player_required
def offered_ramp(request: PlayerRequest) -> HttpResponse:
    """The part of the form that follows its table."""
    offer = _offer_at(request, CasinoForm(request.GET, request.user, QueryDict()).shown_table)
    response = render(request, "counting/offer.html", {"offer": offer})
    if offer.ramp:
        response["HX-Trigger"] = "worked-out"
    return response


@require_safe
@player_required
def report(request: PlayerRequest, code: str) -> HttpResponse:
    practice = get_object_or_404(_practices_of(request.user), table__code=code)
    session = practice.session
    if session.is_open:
        return redirect(practice.table)
    services.mark(practice)
    parts, terms = report_card(practice), session.to_table()
    then, now = practice.to_ramp(), request.user.ramp_for(terms.rules)
    context = {
        "practice": practice,
        "session": session,
        "parts": parts,
        "pass_mark": PASS_PERCENT,
        "is_passed": practice.is_complete and all(part.is_passed for part in parts),
        "steps": steps_in_words(services.ramp_at(terms, then)),
        "ramp_has_changed": now and services.ramp_at(terms, now) != services.ramp_at(terms, then),
    }
    return render(request, "counting/report.html", context)


def _offer_at(request: PlayerRequest, terms: Table | None) -> Offer:
    if terms is None or terms.rules.reshuffle_at == CONTINUOUS:
        return Offer()
    url = planner_url(terms)
    if own := request.user.ramp_for(terms.rules):
        return Offer(services.ramp_at(terms, own), url, is_own=True)
    try:
        simulation = want(Game(terms.rules), client_network(request))
    except Busy as busy:
        return Offer(url=url, is_final=False, trouble=str(busy))
    tally = simulation.to_tally()
    ramp = usual_ramp(terms, tally) if tally else None
    return Offer(ramp, url, is_final=simulation.is_finished)


def _practices_of(player: Player) -> QuerySet[CasinoPractice]:
    return CasinoPractice.objects.filter(session__player=player).select_related("session", "table")
