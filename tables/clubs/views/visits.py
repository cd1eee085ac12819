"""What every page of a club begins with: which club, and who is looking."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRefresh

from tables.engine import IllegalMove
from tables.models import Club, Member
from tables.web.addresses import link_for_others
from tables.web.guards import PlayerRequest, player_of, player_required
from tables.web.responses import View, refuse


@dataclass(frozen=True)
class Visit:
    club: Club
    member: Member | None  # None for somebody who only has the link
    link: str

    @property
    def is_organiser(self) -> bool:
        return self.member is not None and self.member.is_organiser

    @property
    def can_change(self) -> bool:
        return self.is_organiser and not self.club.closed_at


def club_page(view: Callable[..., HttpResponseBase]) -> View:
    """For anybody with the link, unless they were removed. The view gets a `Visit`.

    A service's refusal is shown on the club's page.
    """

    @never_cache
    @wraps(view)
    def opened(request: HttpRequest, token: str, **kwargs: Any) -> HttpResponseBase:
        club = Club.objects.select_related("live_table").filter(token=token).first()
        member = club.member_for(player_of(request)) if club else None
        if club is None or (member and member.is_removed):
            return _shut_out(request, was_removed=member is not None)
        link = link_for_others(request, club.get_absolute_url())
        visit = Visit(club, member if member and member.is_active else None, link)
        try:
            return view(request, visit, **kwargs)
        except IllegalMove as refusal:
            messages.error(request, str(refusal))
            return redirect(club)

    return opened


def members_page(view: Callable[..., HttpResponseBase]) -> View:
    """The view gets the viewer's `Member` too."""

    @player_required
    @club_page
    @wraps(view)
    def guarded(request: PlayerRequest, visit: Visit, **kwargs: Any) -> HttpResponseBase:
        if visit.member is None:
            return refuse(request, 404, "For members", "Only the club’s members can do this.")
        return view(request, visit, visit.member, **kwargs)

    return guarded


def organisers_page(view: Callable[..., HttpResponseBase]) -> View:
    @player_required
    @club_page
    @wraps(view)
    def guarded(request: PlayerRequest, visit: Visit, **kwargs: Any) -> HttpResponseBase:
        if not visit.is_organiser:
            return refuse(request, 404, "For the organiser", "Only an organiser can do this.")
        return view(request, visit, **kwargs)

    return guarded


def _shut_out(request: HttpRequest, was_removed: bool) -> HttpResponseBase:
    if "HX-Request" in request.headers:
        return HttpResponseClientRefresh()
    return render(request, "clubs/shut_out.html", {"was_removed": was_removed}, status=404)
