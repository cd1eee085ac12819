"""Rounds as lines of a list, and a retired shoe as the rounds that it dealt."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from django.urls import reverse

from tables import engine
from tables.coach import Grade, worst_grade
from tables.engine import Card
from tables.engine.wording import label_of
from tables.models import LiveSeat, Player, Round, Session, Shoe

from .steps import decision_url


class ListedRound(NamedTuple):
    row: Round
    round: engine.Round
    grade: Grade | None
    url: str  # opens on its worst error, if it has one
    outcome: str


class DealtCards(NamedTuple):
    """Cards `first` to `last` of a shoe, counted from 1."""

    row: Round | None
    first: int
    last: int
    cards: list[Card]


def listed_rounds(rows: Iterable[Round]) -> list[ListedRound]:
    return [_listed(row) for row in rows]


def _listed(row: Round) -> ListedRound:
    decisions, url = row.to_decisions(), row.get_absolute_url()
    if (worst := worst_grade(decisions)) and worst.is_error:
        url = decision_url(row, [made.grade for made in decisions].index(worst))
    round = row.to_round()
    return ListedRound(row, round, worst, url, outcome_of(row, round))


def outcome_of(row: Round, round: engine.Round) -> str:
    """Of a settled round. Even money is stored as what the cards made of it."""
    hand = round.hands[0]
    if len(round.hands) == 1 and round.insurance:
        return label_of(round, hand, row.session.to_table().rules)
    return row.get_outcome_display()


def table_url(session: Session) -> str:
    """The way back to where it is being played. Empty once it has ended."""
    if not session.is_open:
        return ""
    if session.kind == Session.Kind.SOLO:
        return reverse("table")
    seat = LiveSeat.objects.filter(session=session).select_related("table").first()
    return seat.table.get_absolute_url() if seat else ""


def cards_by_round(shoe: Shoe, player: Player | None = None) -> list[DealtCards]:
    """With a player, only their own rounds have a `row`."""
    # Asked for the player's own, SQLite would search all of their rounds for this shoe.
    rows = shoe.rounds.only("shoe", "number", "shoe_position", "player")
    row_at = {row.shoe_position: row for row in rows if not player or row.player_id == player.pk}
    starts = shoe.live_rounds.values_list("shoe_position", flat=True) if shoe.is_shared else row_at
    dealt = shoe.to_deck().dealt
    return [
        DealtCards(row_at.get(start), start + 1, stop, dealt[start:stop])
        for start, stop in pairwise([*sorted(starts), shoe.position])
    ]
