"""A player's career, as they see it and as others do."""

from django.db.models import Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tables.boards.display import places_of, public_url, rating_cards
from tables.history.display.career import errors_of, skill_trend, totals_of
from tables.history.display.errors import costliest_errors
from tables.models import CUSTOM, TABLE_NAMES, Player
from tables.web.guards import PlayerRequest, player_required
from tables.web.responses import refuse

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


@require_safe
def public_profile(request: HttpRequest, name: str) -> HttpResponse:
    """What anybody may see of a player: their ratings and ranked play, and nothing else."""
    found = Player.objects.named(name).first()
    if found is None or not found.is_listed:
        # One answer for every cause, so that it does not tell who is hidden.
        return refuse(request, 404, "No such page", "No player of that name has a public page.")
    ranked = found.sessions.filter(ranked=True)
    rounds = ranked.aggregate(rounds=Sum("rounds_played", default=0))["rounds"]
    # The template never gets the player, so it has nothing private to show.
    context = {
        "name": found.username,
        "is_own": found == request.user,
        "rounds": rounds,
        "ratings": rating_cards(found),
        "places": places_of(found),
        "trend": skill_trend(found, rounds, ranked_only=True) if rounds else None,
    }
    return render(request, "history/player.html", context)
