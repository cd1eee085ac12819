"""After a restore, no card that the backup had yet to deal is dealt to a player."""

from django.core.management import call_command

from tables.engine import Move
from tables.models import MatchSeed, Round, Shoe
from tables.play.services import actions
from tables.play.services.seats import seat_of
from tests.helpers import audit, make_player, play_rounds, run_tasks, sit
from tests.live.helpers import Party
from tests.matches.helpers import enter, new_match, open_a_hand, play, rated_match


def live_seeds():
    return set(Shoe.objects.filter(retired_at=None).values_list("server_seed", flat=True))


def test_a_hand_in_play_is_finished_by_the_book_and_ungraded(alice, capsys):
    seat = sit(alice)
    while not seat.game.in_round:
        actions.deal(seat, 500, "test")
    book, known = actions.advice_for(seat).book, live_seeds()
    call_command("retire_shoes")
    assert "Shoes replaced: 1. Rounds finished by the book: 1." in capsys.readouterr().out
    row = Round.objects.latest("pk")
    assert (row.is_settled, row.to_decisions()[0].move) == (True, book)
    assert {decision.grade for decision in row.to_decisions()} == {None}
    assert not known & live_seeds()
    play_rounds(seat_of(alice), 1)
    assert audit() == []


def test_live_tables_get_new_shoes_and_bets_on_the_old_ones_are_taken_back(alice):
    bob, carol, dan = map(make_player, ["Bob", "Carol", "Dan"])
    playing, betting = Party(alice, bob), Party(carol, dan)
    while not playing.room.open_round:
        playing.bet(alice, bob)
    betting.bet(carol)
    known = live_seeds()
    call_command("retire_shoes")
    assert not known & live_seeds()
    assert not playing.room.open_round
    assert not betting.room.has_bets
    playing.play_rounds(1, alice, bob)
    betting.play_rounds(1, carol, dan)
    assert audit() == []


def test_a_match_closes_if_it_has_been_dealt_and_otherwise_gets_new_cards(alice):
    begun, undealt = new_match(alice), new_match(alice)
    play(enter(begun, "Ann"))
    assert Move.HIT in open_a_hand(enter(begun, "Ben")).game.legal_moves
    waiting = enter(undealt, "Cy")
    known = set(MatchSeed.objects.values_list("server_seed", flat=True))
    call_command("retire_shoes")
    run_tasks()
    begun.refresh_from_db()
    assert begun.is_closed
    assert begun.results.get(name="Ann").place == 1
    dealt = play(waiting).session.shoes.values_list("server_seed", flat=True)
    assert (len(dealt), known & set(dealt)) == (5, set())
    assert audit() == []


def test_a_rated_match_that_is_cut_short_costs_no_rating(alice):
    play(enter(rated_match(), alice), rounds=2)
    call_command("retire_shoes")
    run_tasks()
    assert alice.results.get().played == 2
    assert (alice.ratings.count(), audit()) == (0, [])
