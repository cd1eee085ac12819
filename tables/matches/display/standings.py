"""Who is ahead. An entry has no score here until it is finished, since its grades are held."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from tables.models import Entry, Match
from tables.models.match import THE_BOOK
from tables.models.session import accuracy_of

PODIUM = 3
_SKILL_PLACES = 9  # Values this close are equal.


class Standing(NamedTuple):
    name: str
    played: int
    entry: int | None = None  # The book has none.
    is_guest: bool = False
    is_finished: bool = True
    place: int | None = None
    skill: float | None = None
    accuracy: float | None = None
    chips: int | None = None


class Podium(NamedTuple):
    winners: list[Standing]
    also_tied: int  # with the last of them


@dataclass(frozen=True)
class Standings:
    lines: list[Standing]  # every entrant and the book, the best first
    by_decisions: Podium
    by_chips: Podium | None  # None while chips are held

    @property
    def entrants(self) -> list[Standing]:
        return [line for line in self.lines if line.entry]

    @property
    def finished(self) -> int:
        return sum(line.is_finished for line in self.entrants)

    def line_of(self, entry: Entry | None) -> Standing | None:
        return next((line for line in self.lines if entry and line.entry == entry.pk), None)

    def first(self, most: int, also: Entry | None = None) -> list[Standing]:
        """The top of the list, with the book and this entry wherever they stand."""
        kept = (None, also and also.pk)
        return [line for n, line in enumerate(self.lines) if n < most or line.entry in kept]


def listed_entries(match: Match, viewer: Entry | None = None) -> QuerySet[Entry]:
    """The site's own match is public, so in it those whom staff hide show only to themselves."""
    entries = match.entries.filter(removed=False)
    if not match.day:
        return entries
    shown = Q(player__hidden_by_staff=False, player__is_active=True)
    return entries.filter(shown | Q(pk=viewer.pk) if viewer else shown)


def standings_of(match: Match, *, chips: bool, viewer: Entry | None = None) -> Standings:
    """Without `chips`, they are neither shown nor used to break a tie."""
    rows = listed_entries(match, viewer).order_by("pk").values_list(*_COLUMNS)
    lines = [_line(*row) for row in rows]
    if not chips:
        lines = [line._replace(chips=None) for line in lines]
    scored = [line for line in lines if line.skill is not None]
    ranked = _placed(scored, lambda line: (line.played, line.skill, line.chips or 0))
    others = sorted((line for line in lines if line.skill is None), key=lambda line: -line.played)

    # The book stands below those who played every round at least as well.
    ahead = sum(line.played == match.rounds and (line.skill or 0) >= 0 for line in ranked)
    book_chips = match.book_net if chips else None
    book = Standing(THE_BOOK, match.rounds, skill=0, accuracy=1, chips=book_chips)
    return Standings(
        [*ranked[:ahead], book, *ranked[ahead:], *others],
        _podium(ranked),
        _podium(_placed(scored, lambda line: line.chips)) if chips else None,
    )


_COLUMNS = (
    *("pk", "name", "player__is_guest", "session__rounds_played", "session__ended_at"),
    *("session__skill", "session__graded", "session__errors", "session__net"),
)


def _line(entry: int, name: str, is_guest: bool, played: int, ended: Any, *score: Any) -> Standing:
    if not (ended and played):
        return Standing(name, played, entry, is_guest, is_finished=bool(ended))
    skill, graded, errors, net = score
    skill, accuracy = round(skill, _SKILL_PLACES), accuracy_of(errors, graded)
    return Standing(name, played, entry, is_guest, skill=skill, accuracy=accuracy, chips=net)


def _podium(placed: list[Standing]) -> Podium:
    winners = placed[:PODIUM]
    return Podium(winners, sum(line.place == winners[-1].place for line in placed[PODIUM:]))


def _placed(lines: Sequence[Standing], score: Callable[[Standing], Any]) -> list[Standing]:
    """The highest first. Equal scores share a place."""
    placed: list[Standing] = []
    for number, line in enumerate(sorted(lines, key=score, reverse=True), start=1):
        is_tied = placed and score(placed[-1]) == score(line)
        placed.append(line._replace(place=placed[-1].place if is_tied else number))
    return placed
