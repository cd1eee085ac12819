"""Requests that events have overtaken get a page that says so."""

from collections.abc import Callable

from django.contrib.auth import logout
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.http.response import HttpResponseBase
from django.utils.deprecation import MiddlewareMixin
from django.views.csrf import csrf_failure

from tables.models import Player

from .guards import PlayerRequest
from .responses import View, go_to, refuse


class StaleRequestMiddleware(MiddlewareMixin):
    def process_exception(self, request: PlayerRequest, error: Exception) -> HttpResponse | None:
        """An account that is deleted during a request can trip any view, on any missing row."""
        if isinstance(error, OperationalError | InterfaceError) or request.user.is_anonymous:
            return None
        if Player.objects.filter(pk=request.user.pk, is_active=True).exists():
            return None
        logout(request)
        return go_to(request, "/")

    def process_response(self, request: PlayerRequest, response: HttpResponse) -> HttpResponse:
        """Django's 405 is a blank page, which a bookmark or a reload can lead to."""
        if not isinstance(response, HttpResponseNotAllowed):
            return response
        if request.method == "GET":
            message = "There is no page to see here. Go back, and press the button again."
        else:
            message = "This address does not take that kind of request. Nothing was changed."
        page = refuse(request, 405, "Nothing was changed", message)
        page["Allow"] = response["Allow"]
        return page


def logs_in(when_logged_in: View) -> Callable[[View], View]:
    """For a view that logs somebody in, which outdates the CSRF token in their other tabs.

    A form from such a tab is answered by `when_logged_in`, which must change nothing.
    """

    def decorate(view: View) -> View:
        view.when_logged_in = when_logged_in  # type: ignore[attr-defined]
        return view

    return decorate


def answer_stale_form(request: HttpRequest, reason: str = "") -> HttpResponseBase:
    """Django's CSRF_FAILURE_VIEW."""
    match = request.resolver_match
    answer: View | None = getattr(match and match.func, "when_logged_in", None)
    if match and answer and request.user.is_authenticated and "csrfmiddlewaretoken" in request.POST:
        return answer(request, *match.args, **match.kwargs)
    return csrf_failure(request, reason)
