"""The public boards of winnings and of skill."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from tables.engine import TABLES, VEGAS
from tables.models import Player, SkillStanding, WinningsStanding
from tables.models.standings import (
    ALL_TIME,
    SKILL_MAX_IDLE,
    SKILL_MIN_ROUNDS,
    SKILL_WINDOW,
    month_of,
)
from tables.web.paging import page_of

from .display import rank_page


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    table = TABLES.get(request.GET.get("table", "").lower(), VEGAS)
    monthly = request.GET.get("period") == "month"
    viewer = request.user if isinstance(request.user, Player) else None
    period = month_of(timezone.now()) if monthly else ALL_TIME
    winnings = WinningsStanding.objects.board(table.slug, period)
    skill = SkillStanding.objects.board(table.slug)
    context = {
        "tables": TABLES.values(),
        "table": table,
        "monthly": monthly,
        "winnings": rank_page(winnings, page_of(winnings, request.GET.get("page")), viewer),
        "skill": rank_page(skill, page_of(skill, request.GET.get("skill_page")), viewer),
        "window": SKILL_WINDOW,
        "min_rounds": SKILL_MIN_ROUNDS,
        "max_idle": SKILL_MAX_IDLE.days,
    }
    if viewer:
        context["progress"] = viewer.skills.filter(table=table.slug).first() or SkillStanding()
    return render(request, "boards/page.html", context)
