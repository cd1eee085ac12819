"""Saving a bet ramp."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from tables.coach.ramp import USUAL_RAMP
from tables.counting.forms import RampForm
from tables.counting.services.ramps import save_ramp
from tables.play.services.seats import seat_of
from tables.web.guards import PlayerRequest, player_required
from tables.web.responses import posted


@require_http_methods(["GET", "HEAD", "POST"])
@player_required
def ramp(request: PlayerRequest) -> HttpResponse:
    player = request.user
    if "forget" in request.POST:
        save_ramp(player, None)
        messages.info(request, "You have no ramp now.")
        return redirect("ramp")
    form = RampForm(posted(request), player.to_ramp() or USUAL_RAMP)
    if form.is_valid():
        save_ramp(player, form.to_ramp())
        messages.success(request, "Your ramp is saved.")
        return redirect("ramp")
    return render(request, "counting/ramp.html", {"form": form, "seat": bool(seat_of(player))})
