"""Who is ahead. An entry has no score here until it is finished, since its grades are held."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

from django.db.models import FilteredRelation, Q, QuerySet

from tables.coach.house import THE_BOOK
from tables.engine.match_deals import MatchFormat
from tables.models import Entry, Match
from tables.models.rating import PROVISIONAL_MATCHES
from tables.models.result import SHUT_OUT, in_places
from tables.models.session import accuracy_of

PODIUM = 3
GONE, UNLISTED = "A former player", "A private player"
# What `name_for` reads, of an entry or a result.
NAMING = (
    *("name", "player__is_guest", "player__on_leaderboards"),
    *("player__hidden_by_staff", "player__is_active"),
)
_PLAYER = (*NAMING, "public__score", "public__matches")
_FIGURES = ("played", "place", "score", "graded", "errors", "chips", "seconds")


class Standing(NamedTuple):
    name: str
    played: int
    entry: int | None = None
    result: int | None = None
    is_house: bool = False
    is_guest: bool = False
    is_named: bool = True
    rating: int | None = None
    is_provisional: bool = False
    place: int | None = None
    score: float | None = None
    cents: float | None = None  # the score as money
    accuracy: float | None = None
    chips: int | None = None
    seconds: float | None = None
    is_timed: bool = False  # time parted it from a neighbour with the same score

    @property
    def is_finished(self) -> bool:
        return self.result is not None


class Podium(NamedTuple):
    winners: list[Standing]
    also_tied: int  # with the last of them


@dataclass(frozen=True)
class Standings:
    lines: list[Standing]  # the best first
    is_held: bool  # whether the figures that tell of the cards are left out

    @cached_property
    def entrants(self) -> list[Standing]:
        return [line for line in self.lines if not line.is_house]

    @cached_property
    def house(self) -> list[Standing]:
        return [line for line in self.lines if line.is_house]

    @cached_property
    def finished(self) -> int:
        return sum(line.is_finished for line in self.entrants)

    @cached_property
    def podium(self) -> Podium | None:
        placed = [line for line in self.lines if line.place]
        if len(placed) < PODIUM:
            return None
        winners = placed[:PODIUM]
        return Podium(winners, sum(line.place == winners[-1].place for line in placed[PODIUM:]))

    @cached_property
    def _by_entry(self) -> dict[int | None, Standing]:
        return {line.entry: line for line in self.lines if line.entry}

    def line_of(self, entry: int | None) -> Standing | None:
        return self._by_entry.get(entry)

    @cached_property
    def _positions(self) -> dict[Standing, int]:
        return {line: at for at, line in enumerate(self.lines)}

    def first(self, most: int, also: int | None = None) -> list[Standing]:
        """The top of the list, with the house and this entry wherever they stand."""
        kept = filter(None, (*self.house, self.line_of(also)))
        below = sorted(at for line in kept if (at := self._positions[line]) >= most)
        return [*self.lines[:most], *(self.lines[at] for at in below)]


def listed_entries(match: Match, viewer: Entry | None = None) -> QuerySet[Entry]:
    """The site's own match is public, so in it those whom staff hide show only to themselves."""
    entries = match.entries.filter(removed=False)
    if not match.day:
        return entries
    return entries.filter(~SHUT_OUT | Q(pk=viewer.pk) if viewer else ~SHUT_OUT)


def name_for(match: Match, row: Any, *, is_own: bool = False) -> str:
    """Today's match is open to strangers, so it names only those who are on the leaderboards."""
    if not row["name"]:
        return GONE
    is_private = _is_shut_out(row) or row["player__on_leaderboards"] is False
    return UNLISTED if match.day and is_private and not is_own else str(row["name"])


def standings_of(match: Match, *, held: bool, viewer: Entry | None = None) -> Standings:
    """What is `held` would say how the cards run: chips, the house's play and counting scores."""
    lines = list(_lines(match, viewer))
    if held:
        lines = [line._replace(chips=None) for line in lines if not line.is_house]
    house = [line for line in lines if line.is_house] or _unplayed_house(match)
    contending = [line for line in lines if match.is_rated or not line.is_house]
    scored = [line for line in contending if line.score is not None]
    if match.placed_at:
        ranked = sorted(scored, key=lambda line: line.place or len(lines))
    else:
        ranked = [line._replace(place=place) for place, line in in_places(match, scored)]
    if match.time_breaks_ties:
        _mark_timed(ranked)

    others = [line for line in lines if line.score is None]
    for line in (line for line in house if line not in scored):
        if line.score is None:
            others.append(line)
        else:  # It has no place, and stands below those who did at least as well.
            level = (line.played, line.score)
            ranked.insert(sum((it.played, it.score) >= level for it in ranked), line)
    if held and match.is_counting:
        ranked = [line._replace(score=None, cents=None) for line in ranked]
    others.sort(key=lambda line: (line.is_house, -line.played))
    return Standings([*ranked, *others], held)


def _unplayed_house(match: Match) -> list[Standing]:
    """Only the book's score is known without the cards, and only where bets do not count."""
    lines = []
    for player in reversed(match.house_players):
        line = Standing(player.name, match.rounds, is_house=True, rating=player.rating)
        is_known = player is THE_BOOK and not match.is_counting
        lines.append(line._replace(score=0, cents=0, accuracy=1) if is_known else line)
    return lines


def _lines(match: Match, viewer: Entry | None) -> Iterator[Standing]:
    """Entries are read first, so that one which finishes meanwhile is not missed."""
    playing = match.entries.filter(removed=False, result=None).order_by("pk")
    progress = _with_ratings(match, playing).values("pk", "session__rounds_played", *_PLAYER)
    rows = {row["pk"]: row for row in progress}
    results = _with_ratings(match, match.results.order_by("pk"))
    house_ratings = {player.name: player.rating for player in match.house_players}
    for row in results.values("pk", "entry", "house", *_PLAYER, *_FIGURES):
        rows.pop(row["entry"], None)
        place = row["place"] if match.placed_at else None
        line = Standing(row["name"], row["played"], row["entry"], row["pk"], bool(row["house"]))
        if line.is_house:
            line = line._replace(rating=house_ratings[line.name])
        if (score := row["score"]) is not None:
            line = line._replace(
                place=place,
                score=score,
                cents=score * match.cents_a_point,
                accuracy=accuracy_of(row["errors"], row["graded"]),
                chips=row["chips"],
                seconds=row["seconds"],
            )
        yield from _as_shown(match, line, row, viewer)
    for pk, row in rows.items():
        line = Standing(row["name"], row["session__rounds_played"], pk)
        yield from _as_shown(match, line, row, viewer)


def _as_shown(match: Match, line: Standing, row: Any, viewer: Entry | None) -> Iterator[Standing]:
    """Nothing for a player whom staff hide, unless they already have a place."""
    is_own = viewer is not None and line.entry == viewer.pk
    if match.day and _is_shut_out(row) and not (is_own or line.place):
        return
    if (name := name_for(match, row, is_own=is_own)) != line.name:
        yield line._replace(name=name, is_named=False)
    elif (rating := row["public__score"]) is not None:
        is_provisional = row["public__matches"] < PROVISIONAL_MATCHES
        yield line._replace(rating=rating, is_provisional=is_provisional)
    else:
        yield line._replace(is_guest=True) if row["player__is_guest"] else line


def _with_ratings(match: Match, rows: QuerySet[Any]) -> QuerySet[Any]:
    """The rating that suits the match, of each player who is on the leaderboards."""
    format = MatchFormat.COUNTING if match.is_counting else MatchFormat.HARD
    shown = Q(player__ratings__format=format.value, player__ratings__listed=True)
    public = FilteredRelation("player__ratings", condition=shown)
    rated: QuerySet[Any] = rows.annotate(public=public)
    return rated


def _is_shut_out(row: Any) -> bool:
    return bool(row["player__hidden_by_staff"]) or row["player__is_active"] is False


def _mark_timed(ranked: list[Standing]) -> None:
    for at, (above, below) in enumerate(list(pairwise(ranked))):
        is_level = (above.played, above.score) == (below.played, below.score)
        if is_level and above.place != below.place and not below.is_house:
            ranked[at : at + 2] = (line._replace(is_timed=True) for line in (above, below))
