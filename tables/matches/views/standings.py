"""Standings that keep themselves up to date. matches/standings/listener.html is the other half."""

import secrets
from functools import lru_cache
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.core.signing import BadSignature, Signer
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from tables.matches.display.drawing import Drawing
from tables.matches.display.standings import standings_of
from tables.matches.services import running
from tables.models import Match
from tables.web import doorbell

from .visits import Visit

LISTED, A_PAGE = 20, 100
SHARED_FOR, _SHARED_AT_MOST = 2, 30  # seconds
_ENTRANTS_A_SECOND = 100
# A crowd's pages poll, between them, about this many times a second.
_POLLS_A_SECOND = 15
_QUICKEST, _SLOWEST = 1000 * SHARED_FOR, 1000 * _SHARED_AT_MOST  # ms


class Viewer(NamedTuple):
    """What sets one viewer's standings apart from another's."""

    entry: int | None
    is_held: bool
    doorbell: str

    @classmethod
    def of(cls, request: HttpRequest, visit: Visit) -> "Viewer":
        stream = doorbell.stream_url(request, visit.match.channel)
        return cls(visit.entry.pk if visit.entry else None, not visit.sees_chips, stream)

    @classmethod
    def signed_in(cls, request: HttpRequest, match: Match) -> "Viewer | None":
        """An entrant's page hands this back, which saves each poll three queries."""
        try:
            return cls(*Signer(salt=match.token).unsign_object(request.GET.get("viewer", "")))
        except BadSignature:
            return None

    def sign(self, match: Match) -> str:
        return Signer(salt=match.token).sign_object(self)


@never_cache
@require_safe
def standings(request: HttpRequest, token: str) -> HttpResponse:
    """The part of a match's page that updates by itself."""
    if "HX-Request" not in request.headers:
        return redirect("match", token)
    if (match := _current(token)) is None:
        return HttpResponseClientRefresh()
    if _is_unchanged(request, match):
        return HttpResponse(status=204)

    # A club may have removed the member since.
    viewer = None if match.club_id else Viewer.signed_in(request, match)
    drawing = shared_drawing(match, held=viewer is None or viewer.is_held)
    if viewer and (own := drawing.standings.line_of(viewer.entry)) and own.is_named:
        stage = _stage(match, has_finished=own.is_finished, is_inside=True)
        signed, is_organiser = request.GET["viewer"], False
    else:
        if not (visit := Visit.of(request, match)).is_welcome:
            return HttpResponseClientRefresh()
        viewer, stage, is_organiser = (
            Viewer.of(request, visit),
            _stage_of(visit),
            visit.is_organiser,
        )
        drawing = _drawing_for(visit) if visit.entry else shared_drawing(match, held=viewer.is_held)
        signed = _signed(visit, viewer)

    if (was := request.GET.get("stage")) != stage:
        if (was, stage) == ("waiting", "playing") and not is_organiser:
            return HttpResponseClientRedirect(match.table_url)
        return HttpResponseClientRefresh()
    context = _context(request, drawing, viewer, stage, signed)
    return HttpResponse(render_to_string("matches/standings/section.html", context))


def _current(token: str) -> Match | None:
    """Only the revision is read each time. Whatever a poll shows of the match raises it."""
    for revision in Match.objects.filter(token=token).values_list("revision", flat=True):
        return _match_at(token, revision)
    return None


@lru_cache(maxsize=256)
def _match_at(token: str, revision: int) -> Match | None:
    return Match.objects.filter(token=token).first()


def _is_unchanged(request: HttpRequest, match: Match) -> bool:
    version = shared_drawing(match, held=True).version if match.is_polled else match.version
    return request.GET.get("version") == version


def shared_drawing(match: Match, *, held: bool) -> Drawing:
    """This process's drawing for all who poll. Only a crowd's progress can be out of date in it."""
    now = timezone.now().timestamp()
    tick = now // _shared_for(match, (match.token, now // _SHARED_AT_MOST))
    return _drawing(match, held, (match.token, match.version, tick))


@lru_cache(maxsize=256)
def _shared_for(match: Match, as_of: object) -> int:
    """Seconds. A drawing's cost grows with the entrants, so a larger crowd's is kept longer."""
    entrants = match.entries.count() if match.is_crowded else 0
    return min(max(entrants // _ENTRANTS_A_SECOND, SHARED_FOR), _SHARED_AT_MOST)


@lru_cache(maxsize=16)
def _drawing(match: Match, held: bool, as_of: object) -> Drawing:
    running.catch_up(match)
    return Drawing(match, standings_of(match, held=held))


def standings_context(request: HttpRequest, visit: Visit) -> dict[str, Any]:
    """For a whole page, which is always drawn afresh."""
    viewer = Viewer.of(request, visit)
    return _context(request, _drawing_for(visit), viewer, _stage_of(visit), _signed(visit, viewer))


def poll_every(match: Match, entrants: int) -> int:
    """In milliseconds, or 0 for a page that the doorbell alone keeps up to date."""
    if match.placed_at or not (match.is_crowded or match.is_polled):
        return 0
    poll = min(max(1000 * entrants // _POLLS_A_SECOND, _QUICKEST), _SLOWEST)
    return poll + secrets.randbelow(poll // 4)  # or they would all come at once


def _drawing_for(visit: Visit) -> Drawing:
    table = standings_of(visit.match, held=not visit.sees_chips, viewer=visit.entry)
    return Drawing(visit.match, table)


def _signed(visit: Visit, viewer: Viewer) -> str:
    return viewer.sign(visit.match) if visit.entry and not visit.is_organiser else ""


def _context(
    request: HttpRequest, drawing: Drawing, viewer: Viewer, stage: str, signed: str
) -> dict[str, Any]:
    match, table, page = drawing.match, drawing.standings, None
    if "all" in request.GET:
        page = Paginator(table.lines, A_PAGE).get_page(request.GET["all"])
    lines = list(page) if page else table.first(LISTED, viewer.entry)
    own = table.line_of(viewer.entry)
    return {
        "match": match,
        "drawing": drawing,
        "standings": table,
        "lines": lines,
        "rows": [drawing.row(line, is_own=line is own) for line in lines],
        "page": page,
        "is_cut_short": len(lines) < len(table.lines),
        "url": f"{match.get_absolute_url()}standings/",
        "stage": stage,
        "version": drawing.version,
        "viewer": signed,
        "doorbell": viewer.doorbell,
        # Once it is placed, only a rematch can follow.
        "listens": not match.placed_at or (stage.startswith("finished") and not match.is_quick),
        "poll": poll_every(match, len(table.entrants)),
    }


def _stage_of(visit: Visit) -> str:
    if visit.entry and visit.entry.removed:
        return "out"
    is_inside = visit.entry is not None or visit.is_organiser
    has_finished = visit.has_finished or (visit.is_organiser and visit.match.is_closed)
    return _stage(visit.match, has_finished=has_finished, is_inside=is_inside)


def _stage(match: Match, *, has_finished: bool, is_inside: bool) -> str:
    """What the rest of the page depends on. A start leaves a half-typed nickname alone."""
    if has_finished:
        return f"finished-{match.state}-{bool(match.placed_at)}-{match.rematch_id}"
    if match.is_closed:
        return "out"
    if is_inside:
        return "waiting" if match.is_waiting else "playing"
    return "invited"
