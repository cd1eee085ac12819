"""Rounds as lines of a list, and a retired shoe as the rounds that it dealt."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from tables import engine
from tables.coach import Grade, worst_grade
from tables.engine import Card
from tables.models import Round, Shoe

from .steps import decision_url


class ListedRound(NamedTuple):
    row: Round
    round: engine.Round
    grade: Grade | None
    url: str  # opens on its worst error, if it has one


class DealtCards(NamedTuple):
    """Cards `first` to `last` of a shoe, counted from 1."""

    row: Round
    first: int
    last: int
    cards: list[Card]


def listed_rounds(rows: Iterable[Round]) -> list[ListedRound]:
    return [_listed(row) for row in rows]


def _listed(row: Round) -> ListedRound:
    decisions, url = row.to_decisions(), row.get_absolute_url()
    if (worst := worst_grade(decisions)) and worst.is_error:
        url = decision_url(row, [made.grade for made in decisions].index(worst))
    return ListedRound(row, row.to_round(), worst, url)


def cards_by_round(shoe: Shoe) -> list[DealtCards]:
    rows = shoe.rounds.only("shoe", "number", "shoe_position").order_by("pk")
    spans = pairwise([*(row.shoe_position for row in rows), shoe.position])
    dealt = shoe.to_deck().dealt
    return [
        DealtCards(row, start + 1, stop, dealt[start:stop])
        for row, (start, stop) in zip(rows, spans, strict=True)
    ]
