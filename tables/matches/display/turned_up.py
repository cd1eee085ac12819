"""What a counting match shows between rounds, so that everybody has seen the same cards."""

from typing import NamedTuple

from tables.engine import Card
from tables.engine.match_deals import put_back, turned_up
from tables.models import Shoe


class AfterRound(NamedTuple):
    turned_up: list[Card]
    put_back: list[Card]
    is_new_shoe: bool


def after_round(dealt_from: Shoe, next_shoe: Shoe | None) -> AfterRound:
    """Only for a settled round: until then, these are the cards to come."""
    deck = dealt_from.to_deck()
    return AfterRound(turned_up(deck), put_back(deck), bool(next_shoe and not next_shoe.position))
