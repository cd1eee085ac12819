"""/healthz, for load balancers and monitors."""

import logging
from collections.abc import Callable

from django.contrib.sessions.models import Session
from django.db import Error
from django.http import HttpRequest, HttpResponse

logger = logging.getLogger(__name__)
View = Callable[[HttpRequest], HttpResponse]


def health_check(get_response: View) -> View:
    """A middleware, because probes come by bare address and plain HTTP, which views refuse."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path not in {"/healthz", "/healthz/"}:
            return get_response(request)
        status, text = 200, "ok\n"
        try:
            # A real table: SQLite answers SELECT 1 without opening its file.
            Session.objects.exists()
        except Error as error:
            logger.error("The database did not answer: %s", error)
            status, text = 503, "database unavailable\n"
        headers = {"Content-Type": "text/plain", "Cache-Control": "no-store"}
        return HttpResponse(text, status=status, headers=headers)

    return middleware
