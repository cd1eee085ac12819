"""A short run on the skill board is discounted, so that trying under new names does not pay."""

from functools import cache
from random import Random

import numpy as np
import pytest

from tables.coach import advise, build_book
from tables.engine import VEGAS, BlackJackGame, Deck, Seeds, dollars
from tables.models import Player, SkillStanding
from tables.models.standings import SKILL_MIN_ROUNDS, SKILL_WINDOW
from tests.boards.test_leaderboard import lines
from tests.helpers import make_player, words

pytestmark = pytest.mark.django_db

ROUNDS = 600
TRIALS = 1000
ACCOUNTS = 5


@cache
def decisions():
    """For each round of real play, and each decision in it: the skill of every legal move."""
    book, rounds = build_book(VEGAS.rules), []
    game = BlackJackGame(VEGAS, Deck(6, Seeds("a" * 64, "first")), bankroll=dollars(10_000))
    for number in range(ROUNDS):
        if game.needs_shuffle:
            game.shuffle(Seeds("a" * 64, str(number)))
        game.deal(dollars(5))
        rounds.append([])
        while game.in_round:
            advice = advise(game, book)
            rounds[-1].append([advice.grade(move).skill for move in game.legal_moves])
            game.play(advice.best)
    return rounds


def skills(slips):
    """Rounds of a player who finds the best move, but at this share of decisions picks any."""
    rng = Random(1)
    return [
        sum(rng.choice(moves) if rng.random() < slips else max(moves) for moves in round)
        for round in decisions() * 10
    ]


@pytest.mark.parametrize("slips", [0, 0.02, 0.1, 0.3])
def test_the_best_of_five_short_runs_seldom_beats_an_equal_players_full_one(slips):
    rng, played = np.random.default_rng(1), np.array(skills(slips))
    lengths = [SKILL_WINDOW] + [SKILL_MIN_ROUNDS] * ACCOUNTS
    players = Player.objects.bulk_create(Player(username=f"p{n}") for n in range(len(lengths)))
    SkillStanding.objects.bulk_create(
        SkillStanding(
            player=player,
            table=trial,
            rounds=rounds,
            listed=True,
            score=100 * rng.choice(played, rounds).mean(),
        )
        for trial in range(TRIALS)
        for player, rounds in zip(players, lengths, strict=True)
    )

    def upsets(measure):
        rows = SkillStanding.objects.order_by("pk").values_list(measure, flat=True)
        trials = np.reshape(list(rows), (TRIALS, -1))
        return np.mean(trials[:, 1:].max(axis=1) > trials[:, 0])

    plain, discounted = upsets("score"), upsets("rating")
    print(f"slips {slips}: {plain:.0%} by score, {discounted:.0%} by rating")
    assert plain > 0.85
    assert discounted < 0.15


def test_a_place_is_provisional_and_discounted_until_the_window_is_full(client):
    for name, rounds, score in [("Lucky", 100, 2), ("Nearly", 499, 1), ("Steady", 500, -1)]:
        make_player(name).skills.create(table="vegas", rounds=rounds, score=score, listed=True)
    assert lines(client, board="skill") == [(1, "Nearly", 1), (2, "Steady", -1), (3, "Lucky", 2)]
    text = words(client.get("/leaderboard/"))
    assert "Nearly Provisional, ranked as +0.99 +1.00" in text
    assert "Steady −1.00" in text
    assert "Lucky Provisional, ranked as −2.60 +2.00" in text
