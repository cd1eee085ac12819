"""A page of a leaderboard with ranks and names, and one player's ratings and places."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from django.core.paginator import Page
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from tables.engine import TABLES, VEGAS, Table
from tables.models import Player, Rating, WinningsStanding
from tables.models.rating import RATING_NAMES
from tables.models.standings import ALL_TIME, month_of
from tables.reports.graph import Graph, Point, graph_of
from tables.reports.paging import page_of

PAGE_SIZE = 25
RATINGS_A_PAGE = 10
MATCHES_GRAPHED = 100

Standing = Rating | WinningsStanding


class BoardRow(NamedTuple):
    rank: int
    name: str
    standing: Standing
    mine: bool

    @property
    def url(self) -> str:
        return public_url(self.name)


@dataclass(frozen=True)
class Board:
    page: Page[Any]
    lines: list[BoardRow]
    own: BoardRow | None  # the viewer's, if it is not on this page

    @property
    def rows(self) -> list[BoardRow]:
        return [*self.lines, self.own] if self.own else self.lines


class RatingCard(NamedTuple):
    rating: Rating
    place: BoardRow | None
    graph: Graph | None


class Places(NamedTuple):
    """A player's rows on one table's boards."""

    table: Table
    all_time: BoardRow | None
    this_month: BoardRow | None


def winnings_page(
    table: str, period: str, viewer: Player | None, page: str | None = None, size: int = PAGE_SIZE
) -> Board:
    standings = WinningsStanding.objects.board(table, period).prefetch_related("session")
    return _rank_page(standings, page_of(standings, page, size), viewer)


def rating_page(format: str, viewer: Player | None, page: str | None) -> Board:
    ratings = Rating.objects.board(format)
    return _rank_page(ratings, page_of(ratings, page, RATINGS_A_PAGE), viewer)


def played_tables(shown: Table) -> list[Table]:
    """Those with somebody on their board, and Vegas, where the page opens."""
    return [
        table
        for slug, table in TABLES.items()
        if table in (shown, VEGAS) or WinningsStanding.objects.board(slug, ALL_TIME).exists()
    ]


def ratings_of(player: Player | None) -> list[Rating]:
    """Strategy and Counting. One that the player has yet to earn is not saved."""
    earned = {rating.format: rating for rating in player.ratings.all()} if player else {}
    return [earned.get(format) or Rating(format=format) for format in RATING_NAMES]


def rating_cards(player: Player) -> list[RatingCard]:
    return [
        RatingCard(rating, _row_of(player, Rating.objects.board(rating.format)), _graph_of(rating))
        for rating in ratings_of(player)
        if rating.pk
    ]


def _graph_of(rating: Rating) -> Graph | None:
    latest = rating.changes.order_by("-number").values_list("number", "before", "after")
    if not (changes := list(latest[:MATCHES_GRAPHED])[::-1]):
        return None
    first = Point(changes[0][0] - 1, changes[0][1])
    line = [first, *(Point(number, after) for number, _, after in changes)]
    return graph_of({"actual": line}, first_round=int(first.x), baseline=first.y, label=str)


def places_of(player: Player) -> list[Places]:
    """On the boards of winnings, at each table where the player has any."""
    periods, board = (ALL_TIME, month_of(timezone.now())), WinningsStanding.objects.board
    slugs = player.winnings.filter(period=ALL_TIME).values_list("table", flat=True).order_by("pk")
    return [
        Places(TABLES[slug], *(_row_of(player, board(slug, period)) for period in periods))
        for slug in slugs
    ]


def public_url(name: str) -> str:
    """Empty for the names that a browser would read as a step along the path."""
    return "" if name in ("", ".", "..") else reverse("player", args=[name])


def _rank_page(standings: QuerySet[Any], page: Page[Any], viewer: Player | None) -> Board:
    """`standings` is a whole board, best first. Equal scores share a rank."""
    rows: list[Standing] = list(page)
    # Two queries, because a join makes SQLite walk the players instead of the board's index.
    players = Player.objects.filter(pk__in=[row.player_id for row in rows])
    names = dict(players.values_list("pk", "username"))
    rows = [row for row in rows if row.player_id in names]  # One may just have been deleted.

    lines: list[BoardRow] = []
    for place, row in enumerate(rows, page.start_index()):
        if not lines:
            rank = _rank_of(row, standings)
        elif row.score != lines[-1].standing.score:
            rank = place
        mine = viewer is not None and row.player_id == viewer.pk
        lines.append(BoardRow(rank, names[row.player_id], row, mine))

    own = _row_of(viewer, standings) if viewer else None
    return Board(page, lines, None if any(line.mine for line in lines) else own)


def _row_of(player: Player, standings: QuerySet[Any]) -> BoardRow | None:
    found = standings.filter(player=player).order_by()[:1]
    if not found:
        return None
    return BoardRow(_rank_of(found[0], standings), player.username, found[0], mine=True)


def _rank_of(row: Standing, standings: QuerySet[Any]) -> int:
    return standings.filter(score__gt=row.score).count() + 1
