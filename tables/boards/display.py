"""A page of a leaderboard, with ranks and names."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from django.core.paginator import Page
from django.db.models import QuerySet

from tables.models import Player, SkillStanding, WinningsStanding

Standing = SkillStanding | WinningsStanding


class BoardRow(NamedTuple):
    rank: int
    name: str
    standing: Standing
    mine: bool


@dataclass(frozen=True)
class Board:
    page: Page[Any]
    lines: list[BoardRow]
    own: BoardRow | None  # the viewer's, if it is not on this page


def rank_page(standings: QuerySet[Any], page: Page[Any], viewer: Player | None) -> Board:
    """`standings` is a whole board, best first. Equal scores share a rank."""
    rows: list[Standing] = list(page)
    # Two queries, because a join makes SQLite walk the players instead of the board's index.
    players = Player.objects.filter(pk__in=[row.player_id for row in rows])
    names = dict(players.values_list("pk", "username"))

    lines: list[BoardRow] = []
    for place, row in enumerate(rows, page.start_index()):
        if not lines:
            rank = _rank_of(row, standings)
        elif row.score != lines[-1].standing.score:
            rank = place
        mine = viewer is not None and row.player_id == viewer.pk
        lines.append(BoardRow(rank, names.get(row.player_id, ""), row, mine))

    own = None
    if viewer and (found := standings.filter(player=viewer).order_by()[:1]):
        own = BoardRow(_rank_of(found[0], standings), viewer.username, found[0], mine=True)
    return Board(page, lines, None if any(line.mine for line in lines) else own)


def _rank_of(row: Standing, standings: QuerySet[Any]) -> int:
    return standings.filter(score__gt=row.score).count() + 1
