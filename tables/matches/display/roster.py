"""The organiser's list of entrants, for the page and for a spreadsheet."""

from collections import Counter, defaultdict
from typing import NamedTuple

from tables.coach import Decision
from tables.models import Match
from tables.reports.spreadsheets import as_text, csv_heading, csv_lines, in_dollars

from .comparing import decisions_of, finished_rounds
from .standings import Standing, Standings

COLUMNS = ("place", "name", "rounds", "finished", "decisions", "accuracy", "chips", "errors")
_ERRORS_EACH, _ERRORS_OVERALL = 2, 5

Tally = list[tuple[str, int]]


class RosterLine(NamedTuple):
    standing: Standing
    errors: Tally


class Roster(NamedTuple):
    lines: list[RosterLine]
    errors: Tally


def roster_of(match: Match, standings: Standings, rounds_shown: int) -> Roster:
    """An error names its cards, so only those of the rounds that may be shown are counted."""
    each: dict[int | None, Counter[str]] = defaultdict(Counter)
    overall: Counter[str] = Counter()
    rows = finished_rounds(match).filter(errors__gt=0, number__lte=rounds_shown)
    for row in rows.select_related("session__entry").order_by("number", "pk"):
        errors = [_describe(made) for made in decisions_of(match, row) if made.is_error]
        each[row.session.entry.pk].update(errors)
        overall.update(errors)
    lines = [
        RosterLine(line, each[line.entry].most_common(_ERRORS_EACH)) for line in standings.entrants
    ]
    return Roster(lines, overall.most_common(_ERRORS_OVERALL))


def roster_csv(roster: Roster) -> str:
    return csv_heading(COLUMNS) + csv_lines(map(_cells, roster.lines))


def _describe(error: Decision) -> str:
    return f"{error.move.label}, not {error.book.label.lower()}: {error.position.label}"


def _cells(line: RosterLine) -> tuple[object, ...]:
    standing = line.standing
    return (
        standing.place,
        as_text(standing.name),
        standing.played,
        "yes" if standing.is_finished else "no",
        None if standing.skill is None else f"{standing.skill:z.6f}",
        None if standing.accuracy is None else f"{standing.accuracy:.3f}",
        None if standing.chips is None else in_dollars(standing.chips),
        " | ".join(f"{error} ×{times}" for error, times in line.errors),
    )
