"""Working out custom rules' effects and indices, for whichever page wants them."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from tables.picker.table_choice import TableChoice
from tables.strategy.count_guides import STEPS, guide_for, is_busy, progress_of, take_step
from tables.strategy.links import strategy_url
from tables.web.guards import PlayerRequest
from tables.web.limits import GUIDE_STEPS, over_limit
from tables.web.responses import refuse


@require_POST
def work_out(request: PlayerRequest) -> HttpResponse:
    """One step towards custom rules' indices, or without JavaScript all of them."""
    rules = TableChoice(request.GET).rules
    if rules is None:
        return refuse(request, 400, "No such rules", "These are not rules that can be played.")
    for _ in range(1 if request.htmx else STEPS):
        if not (is_busy() or guide_for(rules)):
            if refused := over_limit(request, GUIDE_STEPS):
                return refused
            take_step(rules)
    back, stay = request.POST.get("next", ""), "stay" in request.POST
    if not request.htmx:
        is_ours = url_has_allowed_host_and_scheme(back, None) and back.startswith("/")
        return redirect(back if is_ours else strategy_url(rules))
    if (working := progress_of(rules)) or stay:
        return render(
            request, "strategy/working.html", {"working": working, "next": back, "stay": stay}
        )
    return HttpResponseClientRefresh()
