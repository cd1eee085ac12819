"""Seeded simulations, through the real services, of whether the better player wins."""

import random

import pytest

from tables.coach.house import COUNTER, THE_BOOK
from tables.engine.match_deals import MatchFormat
from tables.matches.services.quick import quick_match
from tests.helpers import by_the_book
from tests.matches.helpers import close, enter, match_in, play, play_as

MATCHES = 20


@pytest.mark.parametrize(
    ("format", "better", "worse", "least"),
    [
        (MatchFormat.HARD, THE_BOOK, "Regular", 0.95),
        (MatchFormat.COUNTING, COUNTER, "The book", 0.7),
    ],
    ids=["hard", "counting"],
)
def test_the_better_player_usually_wins(alice, format, better, worse, least):
    wins = 0
    for _ in range(MATCHES):
        match = quick_match(alice, "Alice", format)
        points = play_as(match.entry_of(alice), better).result.rating_change.points
        assert points[better.name] == 0.5  # The same play at the table gets the house's score.
        wins += points[worse] == 1
    assert wins >= least * MATCHES


def test_fifteen_players_of_mixed_skill_produce_one_winner(alice, wait):
    """The clock stands still, so it is the score that parts them, and not their time."""
    match, rng = match_in(MatchFormat.HARD, alice), random.Random(15)

    def erring(share):
        def choose(seat):
            return rng.choice(seat.game.legal_moves) if rng.random() < share else by_the_book(seat)

        return choose

    for number in range(15):
        play(enter(match, f"Player{number}"), erring(0.1 + number / 20))
    close(match)
    places = sorted(match.results.of_people().values_list("place", flat=True))
    assert places == list(range(1, 16))
