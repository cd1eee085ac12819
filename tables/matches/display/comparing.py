"""One round as everybody played it, and an entrant's rounds as a grid."""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import QuerySet

from tables.coach import Decision, Grade, worst_grade
from tables.engine import Card
from tables.felt.laying import lay_out
from tables.felt.pieces import Felt
from tables.models import Entry, Match, Round

from .standings import GONE, NAMING, Standing, listed_entries, name_for

_SQUARES = {Grade.INACCURACY: "🟨", Grade.MISTAKE: "🟧", Grade.BLUNDER: "🟥"}
_SQUARES_A_LINE = 10


class Taker(NamedTuple):
    name: str
    net: int
    is_mine: bool


class LineOfPlay(NamedTuple):
    """One series of moves, and so one set of cards, with all who chose it."""

    felt: Felt
    upcard: Card
    bet: int  # the first taker's
    decisions: list[Decision]
    grade: Grade | None
    skill: float
    takers: list[Taker]


class HousePlay(NamedTuple):
    name: str
    bet: int
    moves: list[str]


def plays_of_the_house(match: Match) -> dict[int, list[HousePlay]]:
    """By the round's number. They tell of its cards."""
    plays = defaultdict(list)
    for name, rounds in match.results.exclude(house="").order_by("pk").values_list("name", "plays"):
        for number, play in enumerate(rounds or (), start=1):
            plays[number].append(HousePlay(name, play["bet"], play["moves"]))
    return plays


def finished_rounds(match: Match, viewer: Entry | None = None) -> QuerySet[Round]:
    finished = listed_entries(match, viewer).exclude(session__ended_at=None)
    return Round.objects.filter(session__in=finished.values("session"))


def decisions_of(match: Match, row: Round) -> list[Decision]:
    """Without a query for each round's session, whose rules are the match's."""
    return row.to_decisions(match.to_table().rules)


def lines_of_play(match: Match, number: int, viewer: Entry | None) -> list[LineOfPlay]:
    """The viewer's own comes first, and then the best."""
    played = finished_rounds(match, viewer).filter(number=number)
    own = viewer and viewer.session_id
    names = {
        row["session"]: name_for(match, row, is_own=row["session"] == own)
        for row in match.entries.values("session", *NAMING)
    }
    by_moves = defaultdict(list)
    for row in sorted(played, key=lambda row: (row.session_id != own, row.session_id)):
        by_moves[tuple(made["move"] for made in row.decisions)].append(row)

    lines, rules = [], match.to_table().rules
    for same in by_moves.values():
        first, decisions = same[0], decisions_of(match, same[0])
        takers = [
            Taker(names.get(row.session_id, GONE), row.net, row.session_id == own) for row in same
        ]
        round, grade = first.to_round(), worst_grade(decisions)
        lines.append(
            LineOfPlay(
                lay_out(round, rules),
                round.upcard,
                first.bet,
                decisions,
                grade,
                first.skill,
                takers,
            )
        )
    return sorted(lines, key=lambda line: (not line.takers[0].is_mine, -line.skill))


def errors_by_round(match: Match, entry: Entry) -> list[Grade | None]:
    """None for a round with no error. One with no decision looks the same, or it would tell."""
    rows = entry.session.rounds.only("session", "decisions").order_by("number")
    grades = (worst_grade(decisions_of(match, row)) for row in rows)
    return [grade if grade and grade.is_error else None for grade in grades]


def grid_text(match: Match, errors: list[Grade | None], line: Standing, link: str) -> str:
    """For pasting anywhere. It has neither cards nor chips."""
    squares = "".join(_SQUARES[error] if error else "🟩" for error in errors)
    rows = [squares[at : at + _SQUARES_A_LINE] for at in range(0, len(squares), _SQUARES_A_LINE)]
    score = f"{line.accuracy or 0:.0%} accuracy"
    return "\n".join([f"Blackjack: {match.name}", score, *rows, link])
