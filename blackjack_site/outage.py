"""Answering quickly while the database is away."""

from collections.abc import Callable
from time import monotonic

from django.http import HttpRequest, HttpResponse

from blackjack_site.errors import database_away
from tables.web import downtime

LONG_WAIT_SECONDS = 1
PAUSE_SECONDS = 0.5

View = Callable[[HttpRequest], HttpResponse]


def fail_fast_during_outage(
    get_response: View, refusal: Callable[[], HttpResponse] = database_away
) -> View:
    """Once a request has waited for the database in vain, those behind it are told at once.

    With so few threads, the last of 100 players would otherwise wait a minute for the message.
    """
    try_again_at = 0.0

    def middleware(request: HttpRequest) -> HttpResponse:
        nonlocal try_again_at
        start = monotonic()
        if start < try_again_at:
            return refusal()
        response = get_response(request)
        if response.status_code == 503:
            downtime.note()
            if monotonic() - start >= LONG_WAIT_SECONDS:
                try_again_at = monotonic() + PAUSE_SECONDS
        return response

    return middleware
