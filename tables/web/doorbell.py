"""Telling open pages that something has moved, so that each fetches its own view of it.

A channel is a name such as "live:12". A stream carries a ring and at most a revision, so no secret
can be in it. A page that has no stream polls. static/web/doorbell.js is the browser's half.
"""

from django.core.signing import Signer
from django.db import connection
from django.http import HttpRequest

from tables.models import Ring

STREAM_PREFIX = "/doorbell/"
# A key of `request.META`, set by the server that can hold streams open.
HAS_STREAMS = "blackjack.streams"
NOTIFY_CHANNEL = "blackjack_doorbell"
RINGS_KEPT = 1000


def ring(channel: str, revision: int | None = None) -> None:
    """Call it in the transaction that makes the change. It is heard only if that commits.

    With a revision, a page that already shows it, as the mover's does, fetches nothing.
    """
    news = channel if revision is None else f"{channel} {revision}"
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [NOTIFY_CHANNEL, news])
        return
    number = Ring.objects.create(channel=news).pk
    if number % RINGS_KEPT == 0:
        Ring.objects.filter(pk__lte=number - RINGS_KEPT).delete()


def stream_url(request: HttpRequest, channel: str) -> str:
    """For a page's `data-doorbell`. Empty where the server has no streams, as under runserver."""
    if not request.META.get(HAS_STREAMS):
        return ""
    return STREAM_PREFIX + Signer(salt=__name__).sign_object([channel, request.user.pk])


def read_stream_url(path: str) -> tuple[str, int | None]:
    """The channel, and the id of the player who was given it. Raises BadSignature."""
    channel, player = Signer(salt=__name__).unsign_object(path.removeprefix(STREAM_PREFIX))
    return channel, player
