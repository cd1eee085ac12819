"""A player's clubs, and making a new one."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tables.clubs.display.programme import own_programmes
from tables.clubs.forms import NewClubForm
from tables.clubs.services import clubs
from tables.engine import IllegalMove
from tables.matches.forms import CodeForm
from tables.web.guards import PlayerRequest, player_of, player_required
from tables.web.limits import Limit, over_limit
from tables.web.responses import posted

NEW_CLUBS = Limit("new clubs", 60, 3600)


@never_cache
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    context = {"programmes": own_programmes(player) if player else [], "form": CodeForm()}
    return render(request, "clubs/index.html", context)


@player_required
def new(request: PlayerRequest) -> HttpResponse:
    if request.user.is_guest:
        messages.info(request, "Sign up to make a club. You keep all that you have played.")
        return redirect(reverse("signup", query={"next": request.path}))
    form = NewClubForm(posted(request))
    try:
        clubs.check_may_make_club(request.user)
        if form.is_valid():
            refused = over_limit(request, NEW_CLUBS)
            return refused or redirect(clubs.make_club(request.user, **form.cleaned_data))
    except IllegalMove as refusal:
        messages.error(request, str(refusal))
        return redirect("clubs")
    return render(request, "clubs/new.html", {"form": form})
