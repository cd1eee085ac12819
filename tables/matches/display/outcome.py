"""What a finished entrant takes away: whom they beat, their rating, and their costliest hand."""

from typing import NamedTuple

from tables.coach import Decision
from tables.felt.laying import lay_out_before
from tables.felt.pieces import Felt
from tables.models import Entry, Match, RatingChange, Round

from .comparing import decisions_of


class Duels(NamedTuple):
    """A rated entry against each house player, by name."""

    won: list[str]
    drawn: list[str]
    lost: list[str]


class CostliestHand(NamedTuple):
    number: int
    felt: Felt  # as it stood at the decision
    decision: Decision
    comment: str


def rating_change_of(entry: Entry) -> RatingChange | None:
    return RatingChange.objects.filter(result__entry=entry).select_related("rating").first()


def duels_in(match: Match, change: RatingChange) -> Duels:
    names = [player.name for player in match.house_players]
    return Duels(*([name for name in names if change.points[name] == it] for it in (1, 0.5, 0)))


def costliest_hand(match: Match, entry: Entry) -> CostliestHand | None:
    errors: list[tuple[Round, int, Decision]] = [
        (row, index, made)
        for row in entry.session.rounds.filter(errors__gt=0).order_by("number")
        for index, made in enumerate(decisions_of(match, row))
    ]
    if not errors:
        return None
    row, index, made = max(errors, key=lambda it: it[2].cost * it[0].bet)
    return CostliestHand(
        row.number, lay_out_before(row.to_round(), index), made, made.comment(row.bet)
    )
