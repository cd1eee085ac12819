"""What an organiser learns from a season. It is all read from the club's own closed nights."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from django.db.models import Count, Sum
from django.urls import reverse

from tables.coach import Cell
from tables.engine import Move
from tables.models import CUSTOM, Match, Member, Mistake, Score, Season
from tables.models.book import BOOK_PREFIX
from tables.models.session import accuracy_of
from tables.reports.spreadsheets import as_text, csv_heading, csv_lines

from .season import SeasonTable

ERRORS_LISTED = 6
_NO_POINTS = [None, 0.0, 0, 0]


class Tally(NamedTuple):
    errors: int
    graded: int


class Progress(NamedTuple):
    member: Member | None  # None for the whole group
    by_night: list[float | None]
    overall: float | None


class GroupError(NamedTuple):
    cell: str  # empty for insurance
    move: Move
    book: Move
    times: int
    members: int
    cost: float  # in cents, over all those times

    @property
    def hand(self) -> str:
        return Cell.parse(self.cell).label if self.cell else "insurance"


def progress_of(table: SeasonTable) -> list[Progress]:
    """The group's accuracy on each night, and then that of each member who played, by name."""
    nights = [night.match.pk for night in table.nights]
    tallies: dict[int, dict[int, Tally]] = defaultdict(dict)
    scores = Score.objects.filter(night__in=nights)
    columns = ("member", "night", "result__errors", "result__graded")
    for member, night, errors, graded in scores.values_list(*columns):
        tallies[member][night] = Tally(errors, graded)

    def progress(member: Member | None, own: list[dict[int, Tally]]) -> Progress:
        by_night = [_accuracy(it[night] for it in own if night in it) for night in nights]
        return Progress(member, by_night, _accuracy(tally for it in own for tally in it.values()))

    members = table.season.club.members.order_by("folded_name", "number")
    each = [progress(member, [tallies[member.pk]]) for member in members if member.pk in tallies]
    return [progress(None, list(tallies.values())), *each]


def _accuracy(tallies: Iterable[Tally]) -> float | None:
    errors, graded = map(sum, zip(Tally(0, 0), *tallies, strict=True))
    return accuracy_of(errors, graded) if graded else None


def costliest_errors(season: Season) -> list[GroupError]:
    scores = Score.objects.filter(night__season=season)
    made = Mistake.objects.filter(round__session__in=scores.values("result__entry__session"))
    alike = made.values_list("cell", "decision__move", "decision__book").annotate(
        times=Count("pk"), members=Count("player", distinct=True), cents=Sum("cost_cents")
    )
    worst = alike.order_by("-cents", "cell")[:ERRORS_LISTED]
    return [
        GroupError(cell, Move(move), Move(book), times, members, cents)
        for cell, move, book, times, members, cents in worst
    ]


def drill_url(errors: Iterable[GroupError], last: Match) -> str | None:
    """These hands, under the rules of the last night. Insurance has no square on the chart."""
    cells = [error.cell for error in errors if error.cell and Cell.parse(error.cell).is_printed]
    table = BOOK_PREFIX + last.book_id if last.table == CUSTOM else last.table
    query = {"table": table, "cells": ",".join(dict.fromkeys(cells))}
    return reverse("drill-strategy", query=query) if cells else None


def season_csv(table: SeasonTable) -> Iterator[str]:
    """A line for each member who is in the club, or played in the season."""
    counted = range(1, len(table.nights) + 1)
    by_night = [f"night_{number}_{what}" for number in counted for what in ("points", "accuracy")]
    yield csv_heading(
        ["member", "name", "place", "points", "nights", "wins", "accuracy", *by_night]
    )

    lines = {line.member: line for line in table.lines}
    played = {it.member: it for it in progress_of(table) if it.member}
    present = table.season.club.members.active().order_by("number")
    for member in dict.fromkeys([*lines, *played, *present]):
        line = lines.get(member)
        progress = played.get(member) or Progress(member, [None] * len(counted), None)
        cells: list[object] = [member.number, as_text(member.name)]
        cells += [line.place, line.points, line.nights, line.wins] if line else _NO_POINTS
        cells.append(_share(progress.overall))
        for night, accuracy in zip(table.nights, progress.by_night, strict=True):
            cells += [line.by_night.get(night.match.pk) if line else None, _share(accuracy)]
        yield csv_lines([cells])


def _share(accuracy: float | None) -> str:
    return "" if accuracy is None else f"{accuracy:.3f}"
