"""Working out a player's winnings and ratings afresh."""

from collections.abc import Iterator

from tables.boards.services import points_of
from tables.models import Player, Rating, Session
from tables.models.rating import RATING_NAMES
from tables.models.standings import ALL_TIME, month_of

from .comparing import differences, fields_of


def check_winnings(player: Player) -> Iterator[str]:
    best: dict[tuple[str, str], Session] = {}
    counted = player.sessions.filter(ranked=True, rounds_played__gt=0).defer("rules")
    for session in counted.order_by("pk").iterator(100):
        for period in (ALL_TIME, month_of(session.ended_at)) if session.ended_at else ():
            board = session.table, period
            if board not in best or session.net > best[board].net:
                best[board] = session

    for row in player.winnings.order_by("pk"):
        if due := best.pop((row.table, row.period), None):
            yield from differences(row, session_id=due.pk, score=due.net, listed=player.is_listed)
        else:
            yield f"{row}: no finished ranked session earns it."
    for (table, period), due in best.items():
        yield f"Winnings of player {player.pk} at {table}, {period}: missing, though {due} counts."


def check_ratings(player: Player) -> Iterator[str]:
    for rating in player.ratings.order_by("pk"):
        due = Rating(format=rating.format, score=rating.start)
        latest = None
        for change in rating.changes.select_related("result__match").order_by("number"):
            before, latest = due.score, change.result
            points = points_of(latest) if latest else change.points
            due.count(points)
            moved = {"number": due.matches, "before": before, "after": due.score}
            yield from differences(change, points=points, **moved)
        totals = fields_of(due, "score", "best", "matches")
        yield from differences(rating, **totals, listed=player.is_listed)
        if latest:
            yield from differences(rating, last_match_at=latest.finished_at)
    unrated = player.results.filter(rating_change=None, match__format__in=RATING_NAMES)
    for result in unrated.select_related("match").order_by("pk"):
        if points_of(result):
            yield f"{result}: it is rated, but has moved no rating."
