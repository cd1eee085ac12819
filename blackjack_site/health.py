"""/healthz, for load balancers and monitors."""

import logging
import secrets

from django.contrib.sessions.models import Session as Login
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from blackjack_site.errors import fail_fast_during_outage
from tables.web.disk import disk_is_full
from tables.web.responses import Handler

HEALTH_PATHS = {"/healthz", "/healthz/"}
# More than a move writes. A smaller write can still fit in the room that a failed move left.
TRIAL_BYTES = 128 * 1024

logger = logging.getLogger(__name__)


def health_check(get_response: Handler) -> Handler:
    """A middleware, because probes come by bare address and plain HTTP, which views refuse."""
    check = fail_fast_during_outage(_check, refusal=lambda: _answer(503, "database unavailable"))

    def middleware(request: HttpRequest) -> HttpResponse:
        return check(request) if request.path in HEALTH_PATHS else get_response(request)

    return middleware


def _check(request: HttpRequest) -> HttpResponse:
    """Store and delete a row. It is an expired login, so `prune` clears any that is left."""
    try:
        Login.objects.create(
            session_key=f"healthz-{secrets.token_hex(8)}",
            session_data=secrets.token_hex(TRIAL_BYTES // 2),
            expire_date=timezone.now(),
        ).delete()
    except Error as error:
        logger.error("The health check could not write to the database: %s", error)
        return _answer(503, "disk full" if disk_is_full(error) else "database unavailable")
    return _answer(200, "ok")


def _answer(status: int, text: str) -> HttpResponse:
    headers = {"Content-Type": "text/plain", "Cache-Control": "no-store"}
    return HttpResponse(f"{text}\n", status=status, headers=headers)
