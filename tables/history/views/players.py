"""What anybody may see of a player: their ratings and ranked play, and nothing else."""

from django.db.models import Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tables.boards.display import places_of, rating_cards
from tables.history.display.career import skill_trend
from tables.models import Player
from tables.web.responses import refuse


@require_safe
def player(request: HttpRequest, name: str) -> HttpResponse:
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
