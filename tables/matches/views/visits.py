"""What every page of a match begins with: which match, and who is looking."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRefresh

from tables.matches.services import running
from tables.models import Club, Entry, Match, Member, Player
from tables.web import visibility
from tables.web.addresses import link_for_others
from tables.web.guards import PlayerRequest, player_of, player_required
from tables.web.responses import Handler, View, refuse

_HISTORY_PAGES = ("/history/", "/profile/")


@dataclass(frozen=True)
class Visit:
    match: Match
    entry: Entry | None
    is_organiser: bool
    link: str  # that invites others, with `code`
    code: str
    member: Member | None  # of the club whose night it is

    @classmethod
    def of(cls, request: HttpRequest, match: Match) -> "Visit":
        player = player_of(request)
        member = match.club.member_for(player) if match.club else None
        inviter: Club | Match
        if member and member.is_active:
            inviter, is_organiser = member.club, member.is_organiser
        else:
            member, inviter = None, match
            is_organiser = player is not None and player.pk == match.organiser_id
        link = link_for_others(request, inviter.get_absolute_url())
        entry = match.entry_of(player)
        if entry and entry.session.is_open and running.is_due(entry):
            # Their own result need not wait for the task that closes the match.
            running.advance(match.entries.filter(pk=entry.pk))
            entry = match.entry_of(player)
        return cls(match, entry, is_organiser, link, inviter.spaced_code, member)

    @property
    def is_welcome(self) -> bool:
        """A quick match is private to its one player, and a night to its club."""
        if self.match.is_withdrawn:  # A removed club's nights have no club to keep them private.
            return False
        if self.match.club_id:
            return self.member is not None
        return self.entry is not None or not self.match.is_quick

    @property
    def has_finished(self) -> bool:
        return self.entry is not None and self.entry.has_finished

    @property
    def is_playing(self) -> bool:
        return self.entry is not None and self.entry.session.is_open

    @property
    def may_ask_for_rematch(self) -> bool:
        """Anybody who was in it. One who is still playing can only follow the others there."""
        match = self.match
        if match.is_quick or match.is_waiting or match.club_id:
            return False
        if self.is_organiser or self.has_finished:
            return True
        return self.entry is not None and not self.entry.removed and bool(match.open_rematch)

    @property
    def rounds_shown(self) -> int:
        return visibility.rounds_shown(self.match, self.entry, is_organiser=self.is_organiser)

    @property
    def sees_chips(self) -> bool:
        return visibility.sees_chips(self.match, self.entry, is_organiser=self.is_organiser)


def match_page(view: Callable[..., HttpResponseBase]) -> View:
    """The view gets a `Visit` in place of the token, after all that was due has happened."""

    @never_cache
    @wraps(view)
    def opened(request: HttpRequest, token: str, **kwargs: Any) -> HttpResponseBase:
        match = Match.objects.filter(token=token).first()
        if match is None and "HX-Request" in request.headers:
            return HttpResponseClientRefresh()
        if match is None:
            return no_such_match(request)
        running.catch_up(match)
        visit = Visit.of(request, match)
        return view(request, visit, **kwargs) if visit.is_welcome else no_such_match(request)

    return opened


def organisers_page(view: Callable[..., HttpResponseBase]) -> View:
    @player_required
    @match_page
    @wraps(view)
    def guarded(request: PlayerRequest, visit: Visit, **kwargs: Any) -> HttpResponseBase:
        if not visit.is_organiser:
            return refuse(request, 404, "For the organiser", "Only the organiser can do this.")
        return view(request, visit, **kwargs)

    return guarded


def no_such_match(request: HttpRequest) -> HttpResponseBase:
    message = (
        "This link leads to no match that is open to you. It may be cut short, or the match was "
        "removed. For a club’s night, ask for the club’s link."
    )
    return refuse(request, 404, "No such match", message)


def end_overdue_entries(get_response: Handler) -> Handler:
    """An entry that was left unfinished joins its player's history when the match closes.

    History knows nothing of matches, so its pages are brought up to date from here.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path_info.startswith(_HISTORY_PAGES) and isinstance(request.user, Player):
            running.advance(Entry.objects.unfinished_by(request.user))
        return get_response(request)

    return middleware
