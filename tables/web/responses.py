"""What most views need in order to answer."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, QueryDict
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django_htmx.http import HttpResponseClientRedirect

View = Callable[..., HttpResponseBase]
Handler = Callable[[HttpRequest], HttpResponse]  # what a middleware is given, and returns


def posted(request: HttpRequest) -> QueryDict | None:
    """What to bind a form to: nothing, unless this is a POST."""
    return request.POST if request.method == "POST" else None


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    """Redirect the whole page. htmx would otherwise swap the new page into the old one."""
    return HttpResponseClientRedirect(url) if "HX-Request" in request.headers else redirect(url)


def refuse(request: HttpRequest, status: int, title: str, message: str) -> HttpResponse:
    return render(request, "web/refused.html", {"title": title, "message": message}, status=status)
