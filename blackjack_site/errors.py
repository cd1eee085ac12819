"""Refusals and failures, as pages that match the site and need no database."""

import sys
from collections.abc import Callable
from time import monotonic

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views import defaults

from tables.web import downtime
from tables.web.disk import disk_is_full
from tables.web.responses import Handler

LONG_WAIT_SECONDS = 1
PAUSE_SECONDS = 0.5


def error_page(status: int, title: str, message: str, retry_after: int = 0) -> HttpResponse:
    page = render_to_string("web/refused.html", {"title": title, "message": message})
    headers = {"Retry-After": str(retry_after)} if retry_after else {}
    return HttpResponse(page, status=status, headers=headers)


def database_away() -> HttpResponse:
    message = "The site cannot reach its database just now. Your chips are safe. Try again shortly."
    return error_page(503, "Back in a moment", message, retry_after=5)


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's handler500. Unlike a middleware, it also sees what other middleware raises."""
    if disk_is_full(sys.exception()):
        message = "The site's disk is full, so that was not saved. Your chips are safe."
        return error_page(503, "Out of room", message, retry_after=60)
    if isinstance(sys.exception(), OperationalError | InterfaceError):
        return database_away()
    return defaults.server_error(request)


def fail_fast_during_outage(
    get_response: Handler, refusal: Callable[[], HttpResponse] = database_away
) -> Handler:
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
