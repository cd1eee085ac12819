"""One press does one thing. This is the server's half, and static/web/presses.js the browser's.

A browser that sends a form twice drops the first response, and its cookies with it. So the second
request runs no view: it gets the first one's redirect and message, and a login of its own if the
first logged somebody in. Django masks the CSRF token afresh for each page that it draws, which
tells two sendings of one form from two forms. A form needs only `{% csrf_token %}`, and its view a
redirect on success.
"""

from datetime import timedelta
from http import HTTPStatus

from django.conf import settings
from django.contrib.auth import login
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.crypto import salted_hmac

from tables.models import Player, SentForm

from .responses import Handler

REMEMBERED_FOR = timedelta(seconds=10)
# After this long, the worker that had the first press is taken to have died.
ABANDONED_AFTER = timedelta(seconds=30)
# Marks the answer to a second press while the first is under way. `serve` waits, and asks again.
STILL_WORKING = "Still-Working"


def one_action_per_press(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        press = _press_of(request)
        if press is None:
            return get_response(request)
        first = _claim(press)
        if first is None:
            login_key = request.session.session_key
            response = get_response(request)
            if request.session.session_key != login_key:
                press.logged_in = request.user.pk
            _remember(press, response)
            return response
        if not first.location:
            return _still_working()
        # Logging in changes the CSRF cookie, so the login itself may be what shows the browser.
        if first.logged_in and first.logged_in == request.user.pk:
            return _same_answer(first)
        # Only for the same browser, or another site could hand a visitor its own login.
        if first.browser != press.browser:
            return get_response(request)
        for player in Player.objects.filter(pk=first.logged_in or 0, is_active=True):
            login(request, player)
        return _same_answer(first)

    return middleware


def _press_of(request: HttpRequest) -> SentForm | None:
    if "HX-Request" in request.headers:  # The script guards these.
        return None
    token = request.POST.get("csrfmiddlewaretoken")
    cookie = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    # The cookie's own value, which scripts send, names no page.
    if not token or not cookie or token == cookie:
        return None
    form = f"{request.get_full_path()} {request.POST.urlencode()}"
    return SentForm(page=_hash(token), form=_hash(form), browser=_hash(cookie))


@transaction.atomic
def _claim(press: SentForm) -> SentForm | None:
    """Returns the earlier sending of this form, or else records this one as the first."""
    now = timezone.now()
    SentForm.objects.filter(expires_at__lt=now).delete()
    SentForm.objects.filter(page=press.page).exclude(form=press.form).delete()
    fields = {"form": press.form, "browser": press.browser, "expires_at": now + ABANDONED_AFTER}
    first, created = SentForm.objects.get_or_create(page=press.page, defaults=fields)
    return None if created else first


def _remember(press: SentForm, response: HttpResponse) -> None:
    row = SentForm.objects.filter(page=press.page, form=press.form)
    if isinstance(response, HttpResponseRedirect):
        # The login's cookie and the CSRF token's are set further out, so neither is among these.
        row.update(
            location=response.url,
            notices=[cookie.OutputString() for cookie in response.cookies.values()],
            logged_in=press.logged_in,
            expires_at=timezone.now() + REMEMBERED_FOR,
        )
    else:  # It was refused, so it may be tried again.
        row.delete()


def _same_answer(first: SentForm) -> HttpResponse:
    response = HttpResponseRedirect(first.location)
    for cookie in first.notices:
        response.cookies.load(cookie)
    return response


def _still_working() -> HttpResponse:
    """Drawn without the request, whose login the first press may be changing."""
    message = "Your first press is still being carried out. Reload in a moment to see its result."
    page = render_to_string("web/refused.html", {"title": "Still working", "message": message})
    return HttpResponse(page, status=HTTPStatus.CONFLICT, headers={STILL_WORKING: "true"})


def _hash(text: str) -> str:
    return salted_hmac(__name__, text, algorithm="sha256").hexdigest()
