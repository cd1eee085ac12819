"""Checking what is stored against what the seeds, the rules and the rounds give."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import connection, transaction

from tables.models import LiveTable, Match, Player, Session

from .live import LiveSessionAudit, LiveTableAudit
from .matches import check_match
from .sessions import SessionAudit
from .standings import check_ratings, check_winnings


def mismatches(on_round: Callable[[], object]) -> Iterator[str]:
    """One line for each thing that is wrong. `on_round` is called as each round is checked."""
    yield from _of_players(on_round)
    for pk in list(LiveTable.objects.order_by("pk").values_list("pk", flat=True)):
        with _snapshot():
            for table in LiveTable.objects.filter(pk=pk):
                yield from LiveTableAudit(table).run()
    for pk in list(Match.objects.order_by("pk").values_list("pk", flat=True)):
        with _snapshot():
            for match in Match.objects.filter(pk=pk):
                yield from check_match(match)


def _of_players(on_round: Callable[[], object]) -> Iterator[str]:
    last = 0
    while True:
        # No player's rows depend on another's, so each can be read at a moment of their own.
        with _snapshot():
            player = Player.objects.filter(pk__gt=last, is_deleted=False).order_by("pk").first()
            if player is None:
                return
            sessions = player.sessions.select_related("book")
            for session in sessions.order_by("pk").iterator(100):
                audit = LiveSessionAudit if session.kind == Session.Kind.LIVE else SessionAudit
                yield from audit(session, on_round).run()
            yield from check_winnings(player)
            yield from check_ratings(player)
        last = player.pk


@contextmanager
def _snapshot() -> Iterator[None]:
    """Every query inside sees the database as it was at one moment, and no move has to wait."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "sqlite":
        # Not `atomic`: the site's transactions take SQLite's write lock as they begin.
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                connection.rollback()
    else:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
