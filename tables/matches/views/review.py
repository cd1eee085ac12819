"""Looking back: each round as everybody played it, and the seeds."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from tables.matches.display.betting import bet_lines
from tables.matches.display.comparing import errors_by_round, lines_of_play, plays_of_the_house
from tables.web.guards import PlayerRequest, player_required

from .visits import Visit, match_page


@player_required
@require_safe
@match_page
def hand(request: PlayerRequest, visit: Visit, number: int) -> HttpResponse:
    match, entry, shown = visit.match, visit.entry, visit.rounds_shown
    if not 1 <= number <= shown:
        messages.info(request, _why_not(visit, number))
        return redirect(match)
    errors = errors_by_round(match, entry) if entry and entry.has_finished else []
    context = {
        "visit": visit,
        "match": match,
        "number": number,
        "errors": errors + [None] * (shown - len(errors)),
        "played": len(errors),
        "lines": lines_of_play(match, number, entry),
        "house": plays_of_the_house(match)[number] if match.is_rated else [],
    }
    return render(request, "matches/hand.html", context)


@player_required
@require_safe
@match_page
def bets(request: PlayerRequest, visit: Visit) -> HttpResponse:
    match = visit.match
    if not (match.is_counting and visit.rounds_shown):
        why = _why_not(visit, 1) if match.is_counting else "Bets score only in a counting match."
        messages.info(request, why)
        return redirect(match)
    entry = visit.entry if visit.has_finished else None
    lines = bet_lines(match, entry, visit.rounds_shown)
    context = {"visit": visit, "match": match, "lines": lines, "has_played": entry is not None}
    return render(request, "matches/bets.html", context)


def _why_not(visit: Visit, number: int) -> str:
    if not 1 <= number <= visit.match.rounds:
        return f"This match has rounds 1 to {visit.match.rounds}."
    if visit.has_finished or (visit.is_organiser and not visit.is_playing):
        return "A round that you have not played is hidden until the match closes."
    return "The hands are shown to entrants who have finished."


@require_safe
@match_page
def seeds(request: HttpRequest, visit: Visit) -> HttpResponse:
    match = visit.match
    public = ["number", "commitment", *(["server_seed"] if match.is_closed else [])]
    rows = match.seeds.order_by("number").values(*public)
    rules = match.to_format().describe(match.to_table().rules)
    context = {"visit": visit, "match": match, "seeds": rows, "rules": rules}
    return render(request, "matches/seeds.html", context)
