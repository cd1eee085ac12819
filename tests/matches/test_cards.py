"""A round's cards are stored once, for all entrants."""

import pytest

from tables.coach.house import hard_cells
from tables.engine import DOWNTOWN
from tables.matches.services import cards, closing
from tables.models import Match, MatchSeed, Round, Shoe, load_book
from tables.models.shoe import CardOrder
from tests.helpers import audit, client_of, exported
from tests.matches.helpers import always_hit, close, enter, new_match, play


def test_entrants_shoes_share_the_matchs_orders(match):
    for name in ("Ann", "Bob"):
        play(enter(match, name))
    assert CardOrder.objects.count() == match.rounds
    assert [shoe.order for shoe in Shoe.objects.all()] == [[]] * 2 * match.rounds
    assert audit() == []


@pytest.mark.parametrize("format", ["any", "hard"])
def test_each_round_is_dealt_from_the_formats_deck_whatever_was_played_before(alice, format):
    match = new_match(alice, table=DOWNTOWN)
    Match.objects.update(format=format, hard_cells=hard_cells(load_book(match.book_id)))
    entry = play(enter(match, "Bob"), always_hit)
    rounds = entry.session.rounds.order_by("number")
    for row, deck in zip(rounds, cards.decks_of(entry.match), strict=True):
        dealt = row.to_round().cards
        assert dealt == deck.shoe[: len(dealt)]
    assert audit() == []


def test_the_cards_outlive_their_match_and_go_with_its_last_player(match):
    bob = play(enter(match, "Bob")).player
    close(match)
    shoes = exported(client_of(bob))["shoes"]
    closing.delete_match(match)
    cards.delete_unused_orders()
    assert exported(client_of(bob))["shoes"] == shoes
    assert audit() == []
    bob.delete()
    cards.delete_unused_orders()
    assert not CardOrder.objects.exists()


def test_the_audit_finds_an_order_that_was_changed(match):
    play(enter(match, "Bob"), rounds=1)
    order = MatchSeed.objects.get(number=3).order
    CardOrder.objects.filter(pk=order.pk).update(cards=order.cards[::-1])
    assert audit() == [f"Seed 3 of match {match.pk}: its order does not follow from the seeds."]


def test_the_audit_finds_an_entrant_who_was_dealt_other_cards(match):
    play(enter(match, "Bob"), rounds=1)
    other = MatchSeed.objects.get(number=3).order
    Shoe.objects.exclude(pk=Round.objects.get().shoe_id).update(shared_order=other)
    assert audit() == [f"Seed 2 of match {match.pk}: not every entrant was dealt its cards."]
