"""Looking back: each round as everybody played it, and the seeds."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from tables.matches.display.comparing import errors_by_round, lines_of_play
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
    }
    return render(request, "matches/hand.html", context)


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
