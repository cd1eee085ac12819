"""One press does one thing. This is the server's half, and static/web/presses.js the browser's.

A browser that sends a form twice drops the first response, and its cookies with it. So the second
request runs no view: it waits for the first, and gets the same redirect and the same cookies.
Django masks the CSRF token afresh for each page that it draws, which tells two sendings of one
form from two forms. A form needs only `{% csrf_token %}`, and its view a redirect on success.
"""

import time
from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils import timezone
from django.utils.crypto import salted_hmac

from tables.models import Press
from tables.models.reading import read_one

REMEMBERED_FOR = timedelta(seconds=10)
# After this long, the worker that had the first press is taken to have died.
ABANDONED_AFTER = timedelta(seconds=30)
LOOKS, SECONDS_BETWEEN_LOOKS = 100, 0.05

Handler = Callable[[HttpRequest], HttpResponse]


def one_action_per_press(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        press = _press_of(request)
        if press is None:
            return get_response(request)
        if "HX-Request" in request.headers:
            # The script guards these. The page has moved on, so its last form may be sent anew.
            if read_one(Press, page=press.page):  # Most have none, and need not wait to write.
                Press.objects.filter(page=press.page).update(form="")
            return get_response(request)
        for _ in range(LOOKS):
            first = _claim(press)
            if first is None:
                return _remember(press, get_response(request))
            if first.location:
                return _repeat(first, press) or get_response(request)
            time.sleep(SECONDS_BETWEEN_LOOKS)
        return _still_working(request)

    return middleware


def _press_of(request: HttpRequest) -> Press | None:
    token = request.POST.get("csrfmiddlewaretoken")
    cookie = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    # The cookie's own value, which scripts send, names no page.
    if not token or not cookie or token == cookie:
        return None
    form = f"{request.get_full_path()} {request.POST.urlencode()}"
    return Press(page=_hash(token), form=_hash(form), browser=_hash(cookie))


@transaction.atomic
def _claim(press: Press) -> Press | None:
    """Returns the earlier sending of this form, or else records this one as the first."""
    now = timezone.now()
    Press.objects.filter(expires_at__lt=now).delete()
    Press.objects.filter(page=press.page).exclude(form=press.form).delete()
    fields = {"form": press.form, "browser": press.browser, "expires_at": now + ABANDONED_AFTER}
    first, created = Press.objects.get_or_create(page=press.page, defaults=fields)
    return None if created else first


def _remember(press: Press, response: HttpResponse) -> HttpResponse:
    row = Press.objects.filter(page=press.page, form=press.form)
    if isinstance(response, HttpResponseRedirect):
        row.update(
            location=response.url,
            cookies=[cookie.OutputString() for cookie in response.cookies.values()],
            expires_at=timezone.now() + REMEMBERED_FOR,
        )
    else:  # It was refused, so it may be tried again.
        row.delete()
    return response


def _repeat(first: Press, press: Press) -> HttpResponse | None:
    """Only for the same browser, or another site could hand a visitor its own login."""
    response = HttpResponseRedirect(first.location)
    for cookie in first.cookies:
        response.cookies.load(cookie)
    renewed = response.cookies.get(settings.CSRF_COOKIE_NAME)
    same = press.browser == first.browser or (renewed and press.browser == _hash(renewed.value))
    return response if same else None


def _still_working(request: HttpRequest) -> HttpResponse:
    message = "Your first press is still being carried out. Reload in a moment to see its result."
    context = {"title": "Still working", "message": message}
    return render(request, "web/refused.html", context, status=409)


def _hash(text: str) -> str:
    return salted_hmac(__name__, text, algorithm="sha256").hexdigest()
