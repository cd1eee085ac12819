"""How a page asks for the solver's work, and shows its progress. A task does the work."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import NamedTuple
from urllib.parse import urlencode

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone

from tables.engine import Rules
from tables.models.book import Calculation
from tables.tasks import ask_for
from tables.web.limits import Limit, client_network, over_limit
from tables.web.responses import go_to, refuse

from .calculations import GUIDE_STEPS, OWED, Kind, answer_now, named_questions, unanswered
from .links import table_with
from .tasks import calculate

# One rules form can ask for 18 edges. No network can fill the queue alone.
MOST_WAITING, MOST_FOR_A_NETWORK = 120, 40
SLOW = timedelta(seconds=10)

CUSTOM_BOOKS = Limit("custom rule sets", 300, 600)
LIMITS = {
    Kind.EDGE: Limit("calculations of an edge", 300, 60),
    Kind.BOOK: CUSTOM_BOOKS,
    Kind.LONG_HANDS: CUSTOM_BOOKS,
    Kind.GUIDE: Limit("requests for custom indices", 50, 600),
}
# A page can do without its indices meanwhile, and they take longest.
PRIORITIES = {Kind.GUIDE: -1}


class Progress(NamedTuple):
    """For strategy/working.html."""

    url: str  # what to ask next
    done: int = 0
    steps: int = 1
    is_slow: bool = False


def ask(request: HttpRequest, questions: Iterable[Calculation]) -> HttpResponse | None:
    """Queue those that are neither answered nor waiting. Returns a refusal, if there is one."""
    by_key = {question.key: question for question in questions}
    known = set(Calculation.objects.filter(key__in=by_key).values_list("key", flat=True))
    network = client_network(request)
    for question in (it for key, it in by_key.items() if key not in known):
        if question in named_questions():  # on a site that `serve` did not prepare
            answer_now(question)
            continue
        waiting = list(OWED.values_list("asked_by", flat=True))
        if len(waiting) >= MOST_WAITING or waiting.count(network) >= MOST_FOR_A_NETWORK:
            message = "Too many calculations are waiting. Try again in a few seconds."
            refusal = refuse(request, 429, "The solver is busy", message)
            refusal["Retry-After"] = 5
            return refusal
        if refused := over_limit(request, LIMITS[Kind(question.kind)]):
            return refused
        question.asked_by = network
        with transaction.atomic():
            Calculation.objects.bulk_create([question], ignore_conflicts=True)
            ask_for(calculate.using(priority=PRIORITIES.get(Kind(question.kind), 0)), question.key)
    return None


def progress_on(keys: Sequence[str]) -> Progress | None:
    """None once none of them is owed."""
    owed = list(OWED.filter(key__in=keys).order_by("asked_at"))
    if not owed:
        return None
    url = f"{reverse('progress')}?{urlencode({'key': keys}, doseq=True)}"
    first = owed[0]
    is_slow = timezone.now() - first.asked_at > SLOW
    if first.kind == Kind.GUIDE:
        return Progress(url, first.steps_done, GUIDE_STEPS, is_slow)
    return Progress(url, len(keys) - len(owed), len(keys), is_slow)


def wait_for(request: HttpRequest, *questions: Calculation) -> HttpResponse | None:
    """None once all are answered. Until then a page that waits, and sends the request again."""
    if not (missing := unanswered(questions)):
        return None
    if request.method != "POST" and "HX-Request" in request.headers:
        return go_to(request, request.get_full_path())
    if refused := ask(request, missing):
        return refused
    if not (working := progress_on([question.key for question in missing])):
        return None
    fields = [
        (name, value)
        for name, values in request.POST.lists()
        for value in values
        if name != "csrfmiddlewaretoken"
    ]
    response = render(request, "strategy/wait.html", {"working": working, "fields": fields})
    response["Cache-Control"] = "no-store"
    return response


def wait_for_book(request: HttpRequest, rules: Rules) -> HttpResponse | None:
    """Call it before anything is begun or drawn by these rules, and return what it returns."""
    return None if table_with(rules) else wait_for(request, Calculation.of(Kind.BOOK, rules))
