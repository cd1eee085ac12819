"""Requests that no page could want are refused here, so that no view has to think of them."""

import re
from collections.abc import Iterator

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from blackjack_site.cookies import login_keys
from blackjack_site.errors import error_page
from tables.web.responses import Handler

MAX_ADDRESS_LENGTH = 4096
# PostgreSQL cannot store NUL, and neither database can store half of a surrogate pair.
UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")


def refuse_malformed(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        return _error_for(request) or get_response(request)

    return middleware


def _error_for(request: HttpRequest) -> HttpResponse | None:
    if len(request.path) + len(request.META.get("QUERY_STRING", "")) > MAX_ADDRESS_LENGTH:
        message = f"An address may be at most {MAX_ADDRESS_LENGTH:,} characters long."
        return error_page(414, "Address too long", message)
    # Judged by the header, before any of the body is read. Django reads no more than it states.
    length = str(request.META.get("CONTENT_LENGTH", ""))
    limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    if length.isdecimal() and int(length) > limit:
        return error_page(413, "Too much data", f"A request may carry at most {limit // 1024} KB.")
    # Other cookies may be another site's, and never reach the database.
    if any(UNSTORABLE.search(text) for text in login_keys(request)):
        message = "A cookie contains a NUL byte or another character that is not text."
        return error_page(400, "Bad request", f"{message} Clear this site's cookies.")
    if any(UNSTORABLE.search(text) for text in _texts(request)):
        message = "The request contains a NUL byte or another character that is not text."
        return error_page(400, "Bad request", message)
    return None


def _texts(request: HttpRequest) -> Iterator[str]:
    yield request.path
    for fields in (request.GET, request.POST):
        for name, values in fields.lists():
            yield name
            yield from values
