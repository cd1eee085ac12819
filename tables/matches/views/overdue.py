"""History knows nothing of matches, so its pages are brought up to date from here."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from tables.matches.services.running import advance
from tables.models import Entry, Player

_PAGES = ("/history/", "/profile/")

Handler = Callable[[HttpRequest], HttpResponse]


def end_overdue_entries(get_response: Handler) -> Handler:
    """An entry that was left unfinished joins its player's history when the match closes."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path_info.startswith(_PAGES) and isinstance(request.user, Player):
            advance(Entry.objects.unfinished_by(request.user))
        return get_response(request)

    return middleware
