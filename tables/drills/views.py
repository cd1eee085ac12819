"""The drills. A GET shows an open question, and its answer is posted to `answer`."""

from contextlib import suppress
from datetime import date
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache

from tables.boards.services import extend_streak
from tables.engine import BlackjackError
from tables.models import Drill, Mistake
from tables.models.daily import streak_of
from tables.play.services.seats import Stale
from tables.web.addresses import link_for_others
from tables.web.guards import PlayerRequest, player_of, player_required
from tables.web.responses import go_to, refuse

from .kinds import KINDS
from .kinds.daily import DailyDrill
from .services import answering
from .services.path import PathProgress


@never_cache
def train(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    context: dict[str, Any] = {"progress": PathProgress(player)}
    if player:
        queue = Mistake.objects.queue_of(player)
        context |= {
            "waiting": Mistake.objects.held_back_from(player).count(),
            "to_learn": queue.count(),
            "due": queue.due().count(),
            "learned": player.mistakes.learned().count(),
            "attempt": player.attempts.current(),
            "streak": streak_of(player),
        }
    return render(request, "drills/train.html", context)


def ask(request: PlayerRequest, kind: str) -> HttpResponseBase:
    """A visitor who follows a link to a drill is offered a guest's seat, not only a login."""
    if request.user.is_authenticated or request.htmx:
        return _ask(request, kind)
    return render(request, "drills/welcome.html")


@player_required
def _ask(request: PlayerRequest, kind: str) -> HttpResponse:
    drill = answering.drill_of(request.user, kind)
    try:
        instead = KINDS[kind].ask(request, drill)
    except BlackjackError as error:
        return refuse(request, 400, "No such drill", str(error))
    return instead or _show(request, drill)


@player_required
def daily_result(request: PlayerRequest, day: str) -> HttpResponse:
    attempts = request.user.attempts
    try:
        attempt = attempts.finished().filter(day=date.fromisoformat(day)).first()
    except ValueError:
        raise Http404 from None
    if attempt is None:
        return redirect("drill-daily")
    context = {
        "attempt": attempt,
        "lines": DailyDrill().results(attempt),
        "link": link_for_others(request, reverse("drill-daily")),
        "streak": streak_of(request.user),
        "more_today": not attempts.current().is_finished,
        "others": attempts.finished().exclude(pk=attempt.pk).order_by("-day"),
    }
    return render(request, "drills/daily_result.html", context)


@player_required
def answer(request: PlayerRequest, kind: str) -> HttpResponse:
    drill = answering.drill_of(request.user, kind)
    if request.method != "POST" or not drill.question:
        return go_to(request, drill.get_absolute_url())
    ticket = request.POST.get("ticket", "")
    try:
        if drill.is_open and ticket == drill.ticket:
            KINDS[kind].score(drill, KINDS[kind].read(drill, request.POST))
            if kind != Drill.Kind.DAILY:  # which counts once all ten are answered
                extend_streak(request.user, timezone.localdate())
            return _show(request, drill)
    except Stale:
        drill.refresh_from_db()
    except BlackjackError as error:
        return _show(request, drill, notice=str(error), refused=request.POST)
    return _show(request, drill, notice=_too_late(drill, request.POST))


def _too_late(drill: Drill, posted: QueryDict) -> str:
    """What to say of an answer to a closed question. A copy of the one that counted is no news."""
    if not drill.was_answered_with(posted.get("ticket", "")):
        return "That page was out of date. This is your latest question."
    with suppress(BlackjackError):
        if KINDS[drill.kind].read(drill, posted) == drill.answer:
            return ""
    return "Not counted: you had already answered, and your first answer stands."


def _show(
    request: PlayerRequest, drill: Drill, notice: str = "", refused: QueryDict | None = None
) -> HttpResponse:
    progress = PathProgress(request.user)
    context = {
        "drill": drill,
        "notice": notice,
        "next_url": drill.get_absolute_url(),
        "progress": progress,
        "just_passed": progress.just_passed(drill),
    }
    context |= KINDS[drill.kind].context(drill, refused)
    return render(request, f"drills/{drill.kind}.html", context)
