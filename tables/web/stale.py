"""Requests that events have overtaken get a page that says so."""

from django.contrib.auth import logout
from django.db import InterfaceError, OperationalError
from django.http import HttpResponse, HttpResponseNotAllowed
from django.utils.deprecation import MiddlewareMixin

from tables.models import Player

from .guards import PlayerRequest, go_to, refuse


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
            message = "This address belongs to a button, so opening it changed nothing."
        else:
            message = "This address does not take that kind of request. Nothing was changed."
        page = refuse(request, 405, "Nothing was changed", message)
        page["Allow"] = response["Allow"]
        return page
