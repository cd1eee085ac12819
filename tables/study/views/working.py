"""What a page fetches while it waits for the solver."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from tables.models.book import Calculation
from tables.picker.table_choice import TableChoice
from tables.strategy.links import strategy_url
from tables.strategy.waiting import ask, progress_on, wait_for
from tables.web.responses import refuse


@require_safe
@never_cache
def work_out(request: HttpRequest) -> HttpResponse:
    """Ask for custom rules' indices. Without JavaScript, wait for them here."""
    rules = TableChoice(request.GET).rules
    if rules is None:
        return refuse(request, 400, "No such rules", "These are not rules that can be played.")
    guide = Calculation.of(Calculation.Kind.GUIDE, rules)
    if "HX-Request" in request.headers:
        return ask(request, [guide]) or _progress(request, [guide.key])
    back = request.GET.get("next", "")
    is_ours = url_has_allowed_host_and_scheme(back, None) and back.startswith("/")
    return wait_for(request, guide) or redirect(back if is_ours else strategy_url(rules))


@require_safe
@never_cache
def progress(request: HttpRequest) -> HttpResponse:
    return _progress(request, request.GET.getlist("key"))


def _progress(request: HttpRequest, keys: list[str]) -> HttpResponse:
    """At the end the page is reloaded, or with `stay` it gets the event `worked-out`."""
    stay = "stay" in request.GET
    if working := progress_on(keys):
        return render(request, "strategy/progress.html", {"working": working, "stay": stay})
    return (
        HttpResponse(headers={"HX-Trigger": "worked-out"}) if stay else HttpResponseClientRefresh()
    )
