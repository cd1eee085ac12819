"""A match's own page: joining it, and its standings."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from tables.engine import IllegalMove
from tables.guests import NicknameForm, NicknameTaken, admit, has_account, known_name
from tables.matches.display.betting import bet_lines
from tables.matches.display.comparing import errors_by_round, grid_text
from tables.matches.display.outcome import costliest_hand, duels_in, rating_change_of
from tables.matches.display.standings import Standing, Standings
from tables.matches.services import entries, making
from tables.models import Entry
from tables.models.rating import PROVISIONAL_MATCHES
from tables.web.addresses import link_for_others
from tables.web.limits import over_guest_limit
from tables.web.stale import logs_in

from .standings import standings_context
from .visits import Visit, match_page


@require_safe
@match_page
def match(request: HttpRequest, visit: Visit) -> HttpResponse:
    return _draw(request, visit, NicknameForm(initial={"nickname": known_name(request)}))


@never_cache
@require_safe
def today(request: HttpRequest) -> HttpResponseBase:
    return match(request, token=making.todays_match().token)


def _to_the_match(request: HttpRequest, token: str) -> HttpResponse:
    return redirect("match", token)


@logs_in(_to_the_match)
@require_POST
@match_page
def join(request: HttpRequest, visit: Visit) -> HttpResponse:
    match, name = visit.match, known_name(request)
    if match.club_id:  # Its members enter through the club, under their names there.
        return redirect(match)
    if not visit.entry:
        # An account goes by its own name, unless somebody in the match has taken it.
        keeps_name = has_account(request) and not entries.is_taken(match, name)
        if "nickname" in request.POST and not keeps_name:
            if not (form := NicknameForm(request.POST)).is_valid():
                return _draw(request, visit, form)
            name = form.cleaned_data["nickname"]
        if not name:
            return redirect(match)
        if refusal := _enter(request, visit, name):
            return refusal
    return redirect(match.table_url if match.is_open else match)


def _enter(request: HttpRequest, visit: Visit, name: str) -> HttpResponse | None:
    """Returns the answer to a refusal."""
    try:
        entries.check_room(visit.match, name)  # first, so that a refusal makes no guest
        if refused := over_guest_limit(request):
            return refused
        entries.join(visit.match, admit(request, name), name)
    except NicknameTaken as refusal:
        return _draw(request, visit, NicknameForm.refusing(name, refusal))
    except IllegalMove as refusal:
        messages.error(request, str(refusal))
        return redirect(visit.match)
    return None


@logs_in(lambda request: redirect("todays-match"))
@require_POST
def join_today(request: HttpRequest) -> HttpResponseBase:
    """For a button that may have been drawn yesterday."""
    return join(request, token=making.todays_match().token)


def _draw(request: HttpRequest, visit: Visit, form: NicknameForm) -> HttpResponse:
    match, entry = visit.match, visit.entry
    context = standings_context(request, visit)
    context["visit"] = visit
    context["form"] = form if form.is_bound or not has_account(request) else None
    context["is_full"] = not entry and entries.is_full(match)
    table: Standings = context["standings"]
    if entry and (line := table.line_of(entry.pk)) and line.score is not None:
        context |= _result_context(request, visit, entry, line)
    return render(request, "matches/match.html", context)


def _result_context(
    request: HttpRequest, visit: Visit, entry: Entry, line: Standing
) -> dict[str, object]:
    match, errors = visit.match, errors_by_round(visit.match, entry)
    link = link_for_others(request, reverse("matches")) if match.is_quick else visit.link
    change = rating_change_of(entry) if match.is_rated else None
    bets = bet_lines(match, entry, line.played) if match.is_counting else []
    return {
        "own": line,
        "errors": errors,
        "grid": grid_text(match, errors, line, link),
        "change": change,
        "is_provisional": change and change.number < PROVISIONAL_MATCHES,
        "duels": duels_in(match, change) if change else None,
        "costliest": costliest_hand(match, entry),
        "costliest_bet": max(bets, key=lambda bet: bet.cost, default=None),
    }
