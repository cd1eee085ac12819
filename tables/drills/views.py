"""The drills. A GET shows an open question, and its answer is posted to `answer`."""

from collections.abc import Callable
from datetime import date
from functools import wraps
from typing import Any
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from tables.engine import BlackjackError, Move
from tables.models import Drill, Player
from tables.play.services.seats import Stale
from tables.web.guards import PlayerRequest, View, go_to, player_required, refuse

from .display import count_scene, daily_lines, hand_scene
from .forms import CountForm, CountingOptions, StrategyOptions
from .questions import Count
from .services import answering, asking

Kind = Drill.Kind
UPCOMING_LISTED = 10


def drill_page(view: Callable[[PlayerRequest], HttpResponse]) -> View:
    """A visitor who follows a link to a drill is offered a guest's seat, not only a login."""

    @wraps(view)
    def page(request: PlayerRequest) -> HttpResponseBase:
        if request.user.is_authenticated or request.htmx:
            return player_required(view)(request)
        return render(request, "drills/welcome.html")

    return page


@never_cache
def train(request: HttpRequest) -> HttpResponse:
    player, context = request.user, {}
    if isinstance(player, Player):
        queue = player.mistakes.queue()
        context = {
            "drills": {drill.kind: drill for drill in player.drills.all()},
            "to_learn": queue.count(),
            "due": queue.due().count(),
            "learned": player.mistakes.learned().count(),
            "attempt": player.attempts.current(),
            "streak": player.attempts.streak(),
        }
    return render(request, "drills/index.html", context)


@drill_page
def mistakes(request: PlayerRequest) -> HttpResponse:
    own = request.user.mistakes
    if asked := request.GET.get("mistake"):
        if not (asked.isdecimal() and own.filter(pk=asked).exists()):
            return _no_such_drill(request, "You have no mistake with that number.", 404)
        mistake = own.revealed().filter(pk=asked).first()
    else:
        mistake = own.queue().due().first()
    if mistake is None:
        upcoming = own.queue().select_related("book").defer("book__record")
        context = {
            "held_back": asked,
            "waiting": own.held_back().count(),
            "upcoming": upcoming[:UPCOMING_LISTED],
        }
        return render(request, "drills/nothing_due.html", context)
    drill = answering.drill_of(request.user, Kind.MISTAKES)
    asking.ask_mistake(drill, mistake)
    return _show(request, drill)


@drill_page
def strategy(request: PlayerRequest) -> HttpResponse:
    drill = answering.drill_of(request.user, Kind.STRATEGY)
    # The table and the hands are remembered, but a cell is drilled only when asked for.
    form = StrategyOptions(
        StrategyOptions.DEFAULTS | drill.options | {"cell": ""} | request.GET.dict()
    )
    if not form.is_valid():
        return _no_such_drill(request, _first_error(form))
    asking.ask_strategy(drill, {name: value for name, value in form.cleaned_data.items() if value})
    return _show(request, drill)


@drill_page
def counting(request: PlayerRequest) -> HttpResponse:
    drill = answering.drill_of(request.user, Kind.COUNTING)
    form = CountingOptions(CountingOptions.DEFAULTS | drill.options | request.GET.dict())
    if not form.is_valid():
        return _no_such_drill(request, _first_error(form))
    asking.ask_count(drill, form.cleaned_data)
    return _show(request, drill)


@drill_page
def daily(request: PlayerRequest) -> HttpResponse:
    drill = answering.drill_of(request.user, Kind.DAILY)
    attempt = request.user.attempts.current()
    if attempt.is_finished:
        return go_to(request, attempt.get_absolute_url())
    asking.ask_daily(drill, attempt)
    return _show(request, drill)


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
        "lines": daily_lines(attempt),
        "streak": attempts.streak(),
        "more_today": not attempts.current().is_finished,
        "others": attempts.finished().exclude(pk=attempt.pk).order_by("-day"),
    }
    return render(request, "drills/daily_result.html", context)


@player_required
def answer(request: PlayerRequest, kind: Drill.Kind) -> HttpResponse:
    drill = answering.drill_of(request.user, kind)
    if request.method != "POST" or not drill.question:
        return go_to(request, drill.get_absolute_url())
    try:
        answering.require_open(drill, request.POST.get("ticket", ""))
        if kind is not Kind.COUNTING:
            answering.answer_hand(drill, Move.parse(request.POST.get("move", "")))
        elif (form := CountForm(request.POST)).is_valid():
            answering.answer_count(drill, Count(**form.cleaned_data))
        else:
            return _show(request, drill, counts=form, notice=_first_error(form))
    except Stale:
        drill.refresh_from_db()
        return _show(request, drill, notice="Not counted: that question was over.")
    except BlackjackError as error:
        return _show(request, drill, notice=str(error))
    return _show(request, drill)


def _show(request: PlayerRequest, drill: Drill, **extra: Any) -> HttpResponse:
    context = {"drill": drill, "next_url": drill.get_absolute_url(), **_CONTEXTS[drill.kind](drill)}
    return render(request, f"drills/{drill.kind}.html", context | extra)


def _mistakes_context(drill: Drill) -> dict[str, Any]:
    due = drill.player.mistakes.queue().due().count()
    return {"scene": hand_scene(drill), "mistake": drill.mistakes().last(), "due": due}


def _strategy_context(drill: Drill) -> dict[str, Any]:
    return {
        "scene": hand_scene(drill),
        "options": StrategyOptions(initial=drill.options),
        "next_url": f"{drill.get_absolute_url()}?{urlencode(drill.options)}",
    }


def _counting_context(drill: Drill) -> dict[str, Any]:
    return {
        "scene": count_scene(drill),
        "options": CountingOptions(initial=drill.options),
        "counts": CountForm(initial=dict(zip(Count._fields, drill.answer or (), strict=False))),
    }


def _daily_context(drill: Drill) -> dict[str, Any]:
    day = date.fromisoformat(drill.options["day"])
    return {
        "scene": hand_scene(drill),
        "attempt": drill.player.attempts.filter(day=day).first(),
        "day": day,
        "overdue": day < timezone.localdate(),
    }


_CONTEXTS: dict[str, Callable[[Drill], dict[str, Any]]] = {
    Kind.MISTAKES: _mistakes_context,
    Kind.STRATEGY: _strategy_context,
    Kind.COUNTING: _counting_context,
    Kind.DAILY: _daily_context,
}


def _first_error(form: CountForm | CountingOptions | StrategyOptions) -> str:
    return str(next(iter(form.errors.values()))[0])


def _no_such_drill(request: PlayerRequest, message: str, status: int = 400) -> HttpResponse:
    return refuse(request, status, "No such drill", message)
