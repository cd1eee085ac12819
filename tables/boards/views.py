"""The public boards of winnings and of skill."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from tables.engine import TABLES, VEGAS
from tables.models import SkillStanding
from tables.models.standings import (
    ALL_TIME,
    SKILL_MAX_IDLE,
    SKILL_MIN_ROUNDS,
    SKILL_WINDOW,
    month_of,
)
from tables.web.guards import player_of

from .display import skill_page, winnings_page


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    table = TABLES.get(request.GET.get("table", "").lower(), VEGAS)
    monthly = request.GET.get("period") == "month"
    viewer = player_of(request)
    period = month_of(timezone.now()) if monthly else ALL_TIME
    context = {
        "tables": TABLES.values(),
        "table": table,
        "monthly": monthly,
        "winnings": winnings_page(table.slug, period, viewer, request.GET.get("page")),
        "skill": skill_page(table.slug, viewer, request.GET.get("skill_page")),
        "window": SKILL_WINDOW,
        "min_rounds": SKILL_MIN_ROUNDS,
        "max_idle": SKILL_MAX_IDLE.days,
    }
    if viewer:
        context["progress"] = viewer.skills.filter(table=table.slug).first() or SkillStanding()
    return render(request, "boards/page.html", context)
