"""Rounds as lines of a list, and a retired shoe as the rounds that it dealt."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from tables import engine
from tables.coach import Grade, worst_grade
from tables.engine import Card
from tables.models import Round, Shoe


class ListedRound(NamedTuple):
    row: Round
    round: engine.Round
    grade: Grade | None


class DealtCards(NamedTuple):
    """Cards `first` to `last` of a shoe, counted from 1."""

    row: Round
    first: int
    last: int
    cards: list[Card]


def listed_rounds(rows: Iterable[Round]) -> list[ListedRound]:
    return [ListedRound(row, row.to_round(), worst_grade(row.to_decisions())) for row in rows]


def cards_by_round(shoe: Shoe) -> list[DealtCards]:
    rows = shoe.rounds.only("shoe", "number", "shoe_position").order_by("pk")
    spans = pairwise([*(row.shoe_position for row in rows), shoe.position])
    dealt = shoe.to_deck().dealt
    return [
        DealtCards(row, start + 1, stop, dealt[start:stop])
        for row, (start, stop) in zip(rows, spans, strict=True)
    ]
