"""An organiser's settings: the name, the weekly night, the link, and closing the club."""

from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from tables.clubs.display.season import season_table
from tables.clubs.forms import SettingsForm
from tables.clubs.services import clubs
from tables.web.guards import PlayerRequest
from tables.web.responses import posted

from .visits import Visit, organisers_page


@organisers_page
def settings(request: PlayerRequest, visit: Visit) -> HttpResponse:
    club, season = visit.club, visit.club.seasons.latest()
    saved = model_to_dict(club, SettingsForm.base_fields) | {"best_nights": season.best_nights}
    form = SettingsForm(posted(request), initial=saved)
    if form.is_valid():
        clubs.save_settings(club, **form.cleaned_data)
        messages.success(request, "Saved.")
        return redirect(club)
    context = {"visit": visit, "club": club, "form": form, "table": season_table(season)}
    return render(request, "clubs/settings.html", context)


@organisers_page
@require_POST
def replace_link(request: PlayerRequest, visit: Visit) -> HttpResponse:
    clubs.replace_link(visit.club)
    messages.success(request, "The club has a new link and code. The old ones lead nowhere.")
    return redirect(visit.club)


@organisers_page
@require_POST
def close(request: PlayerRequest, visit: Visit) -> HttpResponse:
    clubs.close_club(visit.club)
    return redirect(visit.club)
