"""The organiser's list of entrants, for the page and for a spreadsheet."""

from collections import Counter, defaultdict
from typing import NamedTuple

from tables.coach import Decision
from tables.models import Match
from tables.models.result import ErrorCounts
from tables.reports.spreadsheets import as_text, csv_heading, csv_lines, in_dollars

from .comparing import decisions_of, finished_rounds
from .standings import Standing, Standings

COLUMNS = (
    *("place", "name", "rounds", "finished", "decisions", "accuracy", "chips", "errors"),
    "seconds",
)
_ERRORS_EACH, _ERRORS_OVERALL = 2, 5


class RosterLine(NamedTuple):
    standing: Standing
    errors: ErrorCounts


class Roster(NamedTuple):
    lines: list[RosterLine]
    errors: ErrorCounts


def roster_of(match: Match, standings: Standings, rounds_shown: int) -> Roster:
    """An error names its cards, so only those of the rounds that may be shown are counted."""
    if match.common_errors is None:
        each, overall = errors_in(match, rounds_shown)
    else:
        each = {
            pk: errors or [] for pk, errors in match.results.values_list("pk", "costliest_errors")
        }
        overall = match.common_errors
    lines = [RosterLine(line, each.get(line.result or 0, [])) for line in standings.entrants]
    return Roster(lines, overall)


def errors_in(match: Match, rounds: int) -> tuple[dict[int, ErrorCounts], ErrorCounts]:
    """Each result's costliest errors in the first rounds, and the commonest of all."""
    times: dict[int, Counter[str]] = defaultdict(Counter)
    costs: dict[int, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    overall: Counter[str] = Counter()
    results = dict(match.results.exclude(entry=None).values_list("entry__session", "pk"))
    rows = finished_rounds(match).filter(errors__gt=0, number__lte=rounds)
    for row in rows.only("session", "bet", "decisions").order_by("number", "pk"):
        result = results.get(row.session_id)
        for made in decisions_of(match, row):
            if result and made.is_error:
                times[result][error := _describe(made)] += 1
                costs[result][error] += made.cost * row.bet
                overall[error] += 1

    def costliest(result: int) -> ErrorCounts:
        worst = sorted(costs[result], key=costs[result].__getitem__, reverse=True)
        return [(error, times[result][error]) for error in worst[:_ERRORS_EACH]]

    return {result: costliest(result) for result in costs}, overall.most_common(_ERRORS_OVERALL)


def roster_csv(match: Match, roster: Roster) -> str:
    return csv_heading(COLUMNS) + csv_lines(_cells(match, line) for line in roster.lines)


def _describe(error: Decision) -> str:
    return f"{error.move.label}, not {error.book.label.lower()}: {error.position.label}"


def _score(match: Match, score: float) -> str:
    """In bets, or in dollars where bets count."""
    return f"{score / 100 if match.is_counting else score:z.6f}"


def _cells(match: Match, line: RosterLine) -> tuple[object, ...]:
    standing = line.standing
    return (
        standing.place,
        as_text(standing.name),
        standing.played,
        "yes" if standing.played == match.rounds else "no",
        None if standing.score is None else _score(match, standing.score),
        None if standing.accuracy is None else f"{standing.accuracy:.3f}",
        None if standing.chips is None else in_dollars(standing.chips),
        " | ".join(f"{error} ×{times}" for error, times in line.errors),
        None if standing.score is None or standing.seconds is None else f"{standing.seconds:.1f}",
    )
