"""The planner. Its address holds the plan, and a change redraws only the figures."""

from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from django_htmx.http import replace_url

from tables.engine import Malformed, describe_rules
from tables.guests import admit
from tables.models import CUSTOM, Player, SavedRamp
from tables.picker.table_picker import table_choices
from tables.simulator import Forecast
from tables.strategy.links import rules_query, url_with
from tables.tasks import ask_for
from tables.web.guards import player_of
from tables.web.limits import CALCULATIONS, client_network, over_guest_limit, rate_limited

from .display.charts import count_plot, fan_chart
from .display.links import practice_url, saved_ramp_links
from .display.outlook import Outlook, Watched
from .forms import PlanForm, rival_of
from .plan import BET_FIELDS, Plan
from .services import ramps, simulations
from .tasks import simulate_game

THIS_PLAN = "this"  # as `versus`: keep the plan as it stands, to compare changes against
_ONLY_REDRAW = {"update", "ramp"}


def watch(request: HttpRequest, plan: Plan) -> Watched:
    try:
        simulation = simulations.want(plan.game, client_network(request))
    except simulations.Busy as busy:
        return Watched(plan, trouble=str(busy))
    if not simulation.rounds:
        ask_for(simulate_game, simulation.key)
    tally = simulation.to_tally()
    return Watched(plan, simulation, Outlook(plan, tally) if tally else None)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@rate_limited(CALCULATIONS)
def planner(request: HttpRequest) -> HttpResponse:
    player, is_posted = player_of(request), request.method == "POST"
    sent = (request.POST if is_posted else request.GET).dict()
    form = PlanForm(sent, player)
    plan, versus = form.plan, sent.get("versus", "")
    shown = plan and watch(request, plan)
    if plan and versus == THIS_PLAN:
        versus = plan.encoded
    if is_posted and player and sent.get("forget") == "general":
        ramps.forget_general_ramp(player)
        messages.info(request, "Your ramp for other games is forgotten.")
        return redirect(plan.url(versus) if plan else "ramp")
    if is_posted and shown and not (form.choice.form and form.choice.form.is_draft):
        return _act(request, shown, versus)

    if form.is_best:
        form.show_best(shown.outlook.ramp if shown and shown.outlook else None)
    is_update = "HX-Request" in request.headers
    context = {
        "form": form,
        "is_update": is_update,
        # While a field is being typed in, it must stay where it is.
        "live": is_update and not form.has_new_table and sent.get("versus") != THIS_PLAN,
        "refilled": form.refilled,
        "is_custom": form.choice.slug == CUSTOM,
        "versus": versus,
        "rivals": _rivals(player, versus),
        "saved_links": saved_ramp_links(player) if player else [],
        "bets": [(form[name], None) for name in BET_FIELDS],
    }
    if shown:
        context |= _figures(request, form, shown, versus)
    response = render(request, "planner/page.html", context)
    return replace_url(response, plan.url(versus)) if plan and is_update else response


def _figures(request: HttpRequest, form: PlanForm, shown: Watched, versus: str) -> dict[str, Any]:
    plan, outlook, player = shown.plan, shown.outlook, player_of(request)
    rules, rival = plan.game.rules, None
    context: dict[str, Any] = {}
    if versus:
        other = rival_of(plan, versus, player)
        if other.plan:
            rival = watch(request, other.plan)
            context |= {"compared": [shown, rival], "swap_url": other.plan.url(plan.encoded)}
        else:
            context["rival_error"] = next(iter(other.errors.values()))[0]
    if outlook and shown.simulation:
        context |= {
            "bets": [(form[name], row) for name, row in zip(BET_FIELDS, outlook.rows, strict=True)],
            "fan": fan_chart(outlook),
            "plot": count_plot(outlook),
            "indices": shown.simulation.to_indices(),
        }
    return context | {
        "plan": plan,
        "shown": shown,
        "outlook": outlook,
        "is_working": not all(it.is_finished for it in (shown, rival) if it),
        "full_rounds": simulations.FULL_ROUNDS,
        "rule_lines": describe_rules(rules),
        "drill_url": url_with("drill-index", rules_query(rules)),
        "url": plan.url(versus),
    }


def _rivals(player: Player | None, versus: str) -> dict[str, str]:
    tables = {f"table={choice}": name for choice, name in table_choices(player).items()}
    offered = {"": "Nothing", THIS_PLAN: "This plan, kept as it is now"} | tables
    return offered if versus in offered else offered | {versus: "The plan that was kept"}


def _act(request: HttpRequest, shown: Watched, versus: str) -> HttpResponse:
    plan, player = shown.plan, player_of(request)
    back = redirect(plan.url(versus))
    if request.POST.keys() & _ONLY_REDRAW:
        return back
    if "forget" in request.POST:
        if player:
            ramps.forget_ramp(player, plan.game.rules)
        messages.info(request, f"Your ramp for {plan.name} is forgotten.")
        return back
    outlook = shown.outlook
    # The best ramp may have sharpened since the page was drawn. What is saved is what was seen.
    seen = PlanForm({name: request.POST.get(name, "") for name in BET_FIELDS}, None).plan
    ramp = plan.ramp or (outlook and outlook.ramp)
    if not plan.ramp and seen and seen.ramp:
        ramp = replace(seen.ramp, two_hands_from=plan.game.two_hands_from)
    if not ramp:
        messages.error(request, "Nothing was saved, as the figures were not ready. Save again.")
        return back
    if refused := over_guest_limit(request):
        return refused
    forecast = outlook and Forecast.of(outlook.tally, ramp)
    wins = bool(forecast and forecast.surely_wins)
    try:
        ramps.save_ramp(admit(request), SavedRamp(plan.game, ramp, plan.terms, wins))
    except Malformed as error:
        messages.error(request, str(error))
        return back
    if forecast and not wins:
        messages.warning(request, f"Your ramp for {plan.name} is saved, but it does not win.")
    else:
        messages.success(request, f"Your ramp for {plan.name} is saved.")
    saved_url = replace(plan, ramp=ramp).url(versus)
    return redirect(practice_url(plan, ramp) if "practise" in request.POST else saved_url)
