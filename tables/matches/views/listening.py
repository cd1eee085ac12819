"""How standings keep themselves up to date. templates/matches/listener.html is the other half."""

import secrets
import zlib
from typing import Any

from django.http import HttpRequest

from tables.matches.display.standings import Standings
from tables.models import Match
from tables.web import doorbell

# A crowd's pages poll, between them, about this many times a second.
_POLLS_A_SECOND = 15
_QUICKEST, _SLOWEST = 2000, 30_000  # ms


def listening_context(
    request: HttpRequest, match: Match, standings: Standings, stage: str
) -> dict[str, Any]:
    """The version sums up only what the viewer is shown, so it tells them nothing more."""
    entrants = len(standings.entrants)
    poll = 0
    if match.is_crowded:
        poll = min(max(1000 * entrants // _POLLS_A_SECOND, _QUICKEST), _SLOWEST)
        poll += secrets.randbelow(poll // 4)  # or they would all come at once
    return {
        "doorbell": doorbell.stream_url(request, match.channel),
        "stage": stage,
        "version": str(zlib.crc32(repr((match.state, match.is_crowded, standings.lines)).encode())),
        "poll": poll,
    }


def is_unchanged(request: HttpRequest, context: dict[str, Any]) -> bool:
    return bool(request.GET.get("version") == context["version"])
