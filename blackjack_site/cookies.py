"""Finding a browser's login, and keeping it alive.

Browsers share cookies between ports, so each copy of the site writes its login under a name of its
own. A login under any other name may be another site's: it is read, but never written or deleted.
"""

from datetime import timedelta

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from tables.models import Player
from tables.web.disk import unless_disk_is_full
from tables.web.responses import Handler

# Logins that are still good were stored under these names too.
LOGIN_PREFIXES = ("blackjack_session", "sessionid")
RENEW_AFTER = timedelta(days=1)


class MessageCookie(CookieStorage):
    cookie_name = "blackjack_messages"


def login_keys(request: HttpRequest) -> list[str]:
    return [key for name, key in request.COOKIES.items() if name.startswith(LOGIN_PREFIXES)]


def keep_logins(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if settings.SESSION_COOKIE_NAME not in request.COOKIES and (keys := login_keys(request)):
            _adopt(request, keys)
        response = get_response(request)
        if request.session.accessed and isinstance(request.user, Player):
            _renew(request, request.user)
        return response

    return middleware


def _adopt(request: HttpRequest, keys: list[str]) -> None:
    known = Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now())
    if login := known.order_by("expire_date").last():
        request.session = SessionStore(login.pk)
        request.session.modified = True  # so that it is sent back under this site's name


def _renew(request: HttpRequest, player: Player) -> None:
    """Start the login's lifetime afresh, once a day. A guest has no other way back in."""
    now = timezone.now()
    renewed = request.session.get("renewed", player.date_joined.timestamp())
    if renewed < (now - RENEW_AFTER).timestamp():
        with unless_disk_is_full():
            Player.objects.filter(pk=player.pk).update(last_login=now)
            request.session["renewed"] = now.timestamp()
