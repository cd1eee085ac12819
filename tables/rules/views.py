"""The page of the rules form, and the pages of saved rules. A link is enough to use them."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from tables.engine import TABLES, VEGAS, BlackjackError, describe_rules, table_named
from tables.guests import admit
from tables.models import CUSTOM, SavedRules
from tables.models.book import book_for
from tables.picker.rules_form import CustomTableForm, RulesForm
from tables.picker.table_picker import RULES_ARE_GONE, saved_rules_for
from tables.strategy.links import strategy_url, url_with
from tables.strategy.waiting import wait_for_book
from tables.web.addresses import link_for_others
from tables.web.guards import PlayerRequest, player_required
from tables.web.limits import over_guest_limit
from tables.web.responses import refuse
from tables.web.stale import logs_in

from .forms import SavingForm


def render_form(
    request: HttpRequest, form: SavingForm, saved: SavedRules | None = None
) -> HttpResponse:
    return render(request, "rules/edit.html", {"form": form, "saved": saved})


def _reopen(request: HttpRequest) -> HttpResponse:
    """The form as it was posted, at an address of its own."""
    typed = request.POST.dict()
    typed.pop("csrfmiddlewaretoken", None)
    return redirect(url_with("new-rules", typed) + "#finish")


@logs_in(_reopen)
@never_cache
def new(request: HttpRequest) -> HttpResponse:
    """`?table=` fills the form in: with a named table, saved rules, or "custom" and the fields."""
    if request.method != "POST":
        try:
            return render_form(request, SavingForm(_asked_for(request)))
        except BlackjackError as error:
            return refuse(request, 404, "No such rules", str(error))
    action = request.POST.get("action", "save")
    form = SavingForm(request.POST, needs_name=action == "save")
    if not form.is_valid():
        return render_form(request, form)
    if action == "chart" and not form.cleaned_data["name"]:
        return redirect(strategy_url(form.table.rules))
    if refused := over_guest_limit(request):
        return refused
    player = admit(request)
    if not form.cleaned_data["name"]:
        return _reopen(request)
    if not (saved := form.save(player)):
        return render_form(request, form)
    messages.success(request, f"Saved as “{saved.name}”.")
    return redirect(url_with("strategy", {"table": saved.choice}) if action == "chart" else saved)


@require_safe
def form_alone(request: HttpRequest) -> HttpResponse:
    """For htmx, as the rules change."""
    form = CustomTableForm if "bankroll" in request.GET else RulesForm
    return render(request, "rules/form_alone.html", {"form": form(request.GET)})


@require_safe
@never_cache
def show(request: HttpRequest, token: str) -> HttpResponse:
    if not (saved := SavedRules.objects.linked(token)):
        return _gone(request)
    table = saved.to_table()
    if waiting := wait_for_book(request, table.rules):  # Every link on the page needs it.
        return waiting
    context = {
        "saved": saved,
        "is_own": saved.player_id == request.user.pk,
        "copy": _data_of(saved) | {"table": CUSTOM},
        "lines": describe_rules(table.rules),
        "house_edge": -book_for(table.rules).edge,
        "link": link_for_others(request, saved.get_absolute_url()),
    }
    return render(request, "rules/saved.html", context)


@player_required
def edit(request: PlayerRequest, token: str) -> HttpResponse:
    if not (saved := request.user.saved_rules.filter(token=token).first()):
        return _gone(request)
    if request.method != "POST":
        return render_form(request, SavingForm(_data_of(saved)), saved)
    form = SavingForm(request.POST, needs_name=True)
    if not (form.is_valid() and (changed := form.save(request.user, replacing=saved))):
        return render_form(request, form, saved)
    messages.success(request, "Saved. Games already begun keep the rules that they had.")
    return redirect(changed)


@player_required
@require_POST
def delete(request: PlayerRequest, token: str) -> HttpResponse:
    if not (saved := request.user.saved_rules.filter(token=token).first()):
        return _gone(request)
    saved.delete()
    messages.success(request, f"Deleted “{saved.name}”. Your history is unchanged.")
    return redirect("home")


def _asked_for(request: HttpRequest) -> dict[str, object]:
    choice = request.GET.get("table", VEGAS.slug)
    if choice == CUSTOM:
        # A link may lack any field. A box that is not ticked is never sent.
        usual = RulesForm.data_for(TABLES.get(request.GET.get("based_on", ""), VEGAS))
        if any(name in request.GET for name in CustomTableForm.options):
            usual = {name: value for name, value in usual.items() if value is not True}
        return usual | request.GET.dict()
    if saved := saved_rules_for(choice):
        return _data_of(saved)
    table = table_named(choice)
    return RulesForm.data_for(table, table.slug)


def _data_of(saved: SavedRules) -> dict[str, object]:
    return RulesForm.data_for(saved.to_table(), saved.based_on) | {"name": saved.name}


def _gone(request: HttpRequest) -> HttpResponse:
    return refuse(request, 404, "No such rules", RULES_ARE_GONE)
