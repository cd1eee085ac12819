"""The site's cookies have names of their own, since browsers share cookies between ports.

Release 1.0 used Django's names. Those are still read, but never written or deleted, because they
may belong to another site.
"""

from collections.abc import Callable

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.messages.storage.cookie import CookieStorage
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest, HttpResponse

OLD_LOGIN, OLD_CSRF = "sessionid", "csrftoken"

View = Callable[[HttpRequest], HttpResponse]


class MessageCookie(CookieStorage):
    cookie_name = "blackjack_messages"


def carry_over_forms(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        cookies = request.COOKIES
        if OLD_CSRF not in cookies or settings.CSRF_COOKIE_NAME in cookies:
            return get_response(request)
        cookies[settings.CSRF_COOKIE_NAME] = cookies[OLD_CSRF]
        response = get_response(request)
        if request.method == "POST" and "HX-Request" in request.headers:
            # The page has release 1.0's styles and scripts, which do not fit the answer.
            response["HX-Refresh"] = "true"
        return response

    return middleware


def carry_over_logins(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        cookies = request.COOKIES
        if OLD_LOGIN in cookies and settings.SESSION_COOKIE_NAME not in cookies:
            old = SessionStore(cookies[OLD_LOGIN])
            if SESSION_KEY in old:
                old.modified = True  # so that it is sent back under the new name
                request.session = old
        return get_response(request)

    return middleware
