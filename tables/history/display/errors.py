"""The errors that cost the most, each with a way back to it."""

from typing import NamedTuple

from django.db.models import QuerySet

from tables.coach import Decision
from tables.engine import Card
from tables.felt.laying import lay_out_before
from tables.models import Mistake, Round
from tables.web.visibility import may_study

from .steps import decision_url

_LISTED = 5


class CostlyError(NamedTuple):
    mistake_id: int
    round: Round
    url: str
    decision: Decision
    comment: str
    may_retry: bool
    cards: list[Card | None]  # of the hand, as it then stood
    dealer_shows: list[Card]


def costliest_errors(mistakes: QuerySet[Mistake]) -> list[CostlyError]:
    """Of mistakes that were made in play, not in a drill."""
    order = "-cost_cents", "pk"
    # The ids come first, so that the database does not join and sort whole rows.
    listed = Mistake.objects.filter(pk__in=mistakes.order_by(*order).values("pk")[:_LISTED])
    listed = listed.select_related("book", "round__shoe")
    return [_describe(mistake) for mistake in listed.order_by(*order)]


def _describe(mistake: Mistake) -> CostlyError:
    row, decision = mistake.round, mistake.to_decision()
    assert row is not None
    index = row.to_decisions(decision.position.rules).index(decision)
    url, comment = decision_url(row, index), decision.comment(row.decision_bets[index])
    round = row.to_round()
    hands = lay_out_before(round, index).hands
    cards = [placed.card for placed in next((it for it in hands if it.active), hands[0]).cards]
    return CostlyError(
        mistake.pk, row, url, decision, comment, may_study(row), cards, [round.upcard]
    )
