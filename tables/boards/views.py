"""The public boards of ratings and of winnings."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from tables.engine import TABLES, VEGAS
from tables.models.rating import MAX_IDLE, PROVISIONAL_MATCHES
from tables.models.standings import ALL_TIME, month_of
from tables.web.guards import player_of

from .display import played_tables, rating_page, ratings_of, winnings_page


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    asked, viewer = request.GET, player_of(request)
    table = TABLES.get(asked.get("table", "").lower(), VEGAS)
    monthly = asked.get("period") == "month"
    period = month_of(timezone.now()) if monthly else ALL_TIME
    context = {
        "ratings": [
            (own, rating_page(own.format, viewer, asked.get(f"{own.format}_page")))
            for own in ratings_of(viewer)
        ],
        "tables": played_tables(table),
        "table": table,
        "monthly": monthly,
        "winnings": winnings_page(table.slug, period, viewer, asked.get("page")),
        "least_matches": PROVISIONAL_MATCHES,
        "max_idle": MAX_IDLE.days,
    }
    return render(request, "boards/page.html", context)
