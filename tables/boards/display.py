"""A page of a leaderboard with ranks and names, and one player's places on them all."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from django.core.paginator import Page
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from tables.engine import TABLES, Table
from tables.models import Player, SkillStanding, WinningsStanding
from tables.models.standings import ALL_TIME, month_of
from tables.reports.paging import page_of

PAGE_SIZE = 25

Standing = SkillStanding | WinningsStanding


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


class Places(NamedTuple):
    """A player's rows on one table's boards."""

    table: Table
    skill: BoardRow | None
    all_time: BoardRow | None
    this_month: BoardRow | None


def winnings_page(
    table: str, period: str, viewer: Player | None, page: str | None = None, size: int = PAGE_SIZE
) -> Board:
    standings = WinningsStanding.objects.board(table, period).prefetch_related("session")
    return _rank_page(standings, page_of(standings, page, size), viewer)


def skill_page(table: str, viewer: Player | None, page: str | None) -> Board:
    standings = SkillStanding.objects.board(table)
    return _rank_page(standings, page_of(standings, page, PAGE_SIZE), viewer)


def places_of(player: Player) -> list[Places]:
    """At each table where the player has any."""
    month, found = month_of(timezone.now()), []
    for slug in player.skills.values_list("table", flat=True).order_by("pk"):
        boards: list[QuerySet[Any]] = [
            SkillStanding.objects.board(slug),
            WinningsStanding.objects.board(slug, ALL_TIME),
            WinningsStanding.objects.board(slug, month),
        ]
        if any(rows := [_row_of(player, board) for board in boards]):
            found.append(Places(TABLES[slug], *rows))
    return found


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
        elif _merit(row) != _merit(lines[-1].standing):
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
    return standings.filter(**{f"{row.RANKED_BY}__gt": _merit(row)}).count() + 1


def _merit(row: Standing) -> float:
    return float(getattr(row, row.RANKED_BY))
