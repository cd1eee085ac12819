"""A player's own career."""

from django.http import HttpResponse
from django.shortcuts import render

from tables.boards.display import public_url, rating_cards
from tables.history.display.career import errors_of, skill_trend, totals_of
from tables.history.display.errors import costliest_errors
from tables.models import CUSTOM, TABLE_NAMES
from tables.web.guards import PlayerRequest, player_required

_BEST_SESSIONS = 10


@player_required
def profile(request: PlayerRequest) -> HttpResponse:
    player = request.user
    heading = {
        "public_url": public_url(player.username) if player.is_listed else "",
        "ratings": rating_cards(player),
    }
    if not (totals := totals_of(player)):
        return render(request, "history/profile.html", heading)
    sessions = player.sessions.played()
    played = set(sessions.values_list("table", flat=True).distinct())
    table = asked if (asked := request.GET.get("table", "")) in TABLE_NAMES else ""
    finished, in_play = sessions.exclude(ended_at=None), player.mistakes.exclude(round=None)
    best = finished.exclude(table=CUSTOM).order_by("-net", "pk")
    context = {
        "totals": totals,
        "trend": skill_trend(player, totals["rounds_played"]),
        "tables": {slug: name for slug, name in TABLE_NAMES.items() if slug in {*played, table}},
        "table": table,
        "errors": errors_of(player, table),
        "costliest": costliest_errors(in_play.exclude(table=CUSTOM)),
        "best": best.select_related("entry__match")[:_BEST_SESSIONS],
    }
    return render(request, "history/profile.html", heading | context)
