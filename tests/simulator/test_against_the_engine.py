"""On the same cards and under any rules, the kernel gives the engine's result, round for round."""

import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from tables.coach import Book, CountGuide, Index, build_book, build_guide, cell_of
from tables.coach import running_count as running_count_of
from tables.coach import true_count as true_count_of
from tables.coach.cells import CELLS
from tables.coach.crossings import HIGHEST, LOWEST
from tables.engine import TABLES, Bet, Deck, Move, PlayerSeat, Rules, Table, dollars
from tables.engine.dealer import Dealer
from tables.engine.rules import OPTIONS
from tables.simulator import Game, kernel
from tables.simulator.lookups import build_lookups, new_shoe
from tables.simulator.tally import COUNTS, UNIT

BET = dollars(10)
PLAYS = [Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT, Move.SURRENDER]


class KernelsRefill:
    """In place of the engine's seeds: it puts the discards in the order that the kernel did."""

    def __init__(self, order):
        self.order = order

    def shuffled(self, discards, refill):
        refilled = self.order[: len(discards)]
        assert sorted(refilled) == sorted(discards)
        return refilled


def true_count(seat):
    return true_count_of(running_count_of(seat.unseen), sum(seat.unseen))


def move_of(seat, book, guide):
    round, legal = seat.round, seat.legal_moves
    move = book.move(round.hand.values, round.upcard.value, legal)
    cell = None if Move.INSURE in legal else cell_of(round.hand.values, round.upcard.value)
    index = guide and guide.deviation(cell, move, legal, true_count(seat))
    return index.move_at(true_count(seat)) if index else move


def play_in_the_engine(game, book, guide, values, met):
    """One shoe, as each round's true count and result."""
    size, numbers = 52 * game.rules.decks, [value - 1 for value in values]
    assert Counter(numbers[:size]) == Counter(min(number % 13, 9) for number in range(size))
    deck = Deck(game.rules.decks, KernelsRefill(numbers[size:]), numbers[:size])
    table = Table("custom", "", game.rules)
    known = replace(guide, indices=guide.indices[: game.indices])
    while True:
        seats = [PlayerSeat(table, deck, bankroll=100 * BET) for _ in range(game.others + 1)]
        player, count = seats[-1], true_count(seats[-1])
        spots = game.spots_at(count)
        if game.rules.needs_shuffle(deck.position, game.others + spots):
            return
        dealer = Dealer(seats)
        dealer.deal([[Bet(BET)]] * game.others + [[Bet(BET)] * spots])
        while player.in_round:
            at, seat = next((at, seat) for at, seat in enumerate(seats) if seat.legal_moves)
            dealer.play(at, move := move_of(seat, book, known if seat is player else None))
            met[move] += 1
        met["refill"] += deck.refilled
        met["two hands"] += spots == 2
        met["charlie"] += any(game.rules.is_charlie(len(it.cards)) for it in player.round.hands)
        met["resplit"] += len(player.round.hands) > spots + 1
        yield count, player.net


def compare(game, book, guide, rounds, seed, met):
    lookups = build_lookups(game, book, guide)
    shoe = new_shoe(game.rules.decks, np.random.SeedSequence(seed))
    counts, nets = np.empty(100, np.uint8), np.empty(100, np.int16)
    while rounds > 0:
        played = kernel.play_shoe(lookups, shoe, counts, nets, 0)
        simulated = [(COUNTS[counts[n]], int(nets[n]) * BET // UNIT) for n in range(played)]
        dealt = play_in_the_engine(game, book, guide, shoe["cards"].tolist(), met)
        assert simulated == list(dealt), game
        rounds -= played


def any_game(luck, **fixed):
    chosen = {name: luck.choice([*it.choices] or [False, True]) for name, it in OPTIONS.items()}
    chosen["dealer_peeks"] &= not chosen["no_hole_card"]
    rules = Rules(**chosen | fixed)
    two_hands_from = luck.choice([None, luck.randint(-2, 3)])
    others = luck.choice([0, luck.randint(0, rules.max_seats - (two_hands_from is not None) - 1)])
    return Game(rules, luck.choice([0, 50, 1000]), others, two_hands_from)


def any_strategy(luck, decks):
    """It costs no solving, and it reaches hands that sound play never does."""

    def values():
        return {move: luck.random() + (move is Move.SPLIT) / 2 for move in PLAYS}

    def index(cell, moves):
        below, above = luck.sample(moves, 2)
        return Index(cell, below, above, luck.randint(LOWEST, HIGHEST), above, worth=0)

    book = Book(0, {cell: values() for cell in CELLS})
    insurance = Index(None, Move.DECLINE, Move.INSURE, luck.randint(-2, 3), Move.INSURE, worth=0)
    indices = [insurance, *(index(cell, PLAYS) for cell in luck.choices(CELLS, k=150))]
    return book, CountGuide(decks, (), tuple(indices))


def test_under_random_rules_and_any_strategy():
    luck, met = random.Random(1), Counter()
    for seed in range(30):
        game = any_game(luck)
        compare(game, *any_strategy(luck, game.rules.decks), rounds=100, seed=seed, met=met)
    assert all(met[case] >= 3 for case in [*Move, "two hands", "charlie", "resplit"]), met


def test_when_the_shoe_runs_out_within_a_round():
    luck, met = random.Random(1), Counter()
    for seed in range(8):
        game = Game(any_game(luck, decks=1, reshuffle_at="7/8").rules, indices=1000)
        compare(game, *any_strategy(luck, decks=1), rounds=500, seed=seed, met=met)
    assert met["refill"] >= 10


@pytest.mark.parametrize("slug", ["vegas", "downtown"])
def test_with_the_computed_book_and_indices(slug):
    rules = TABLES[slug].rules
    game, met = Game(rules, others=1, two_hands_from=2), Counter()
    compare(game, build_book(rules), build_guide(rules), rounds=500, seed=1, met=met)
    assert met[Move.INSURE]


def test_the_shuffle_draws_on_numpys_sfc64():
    seed, rules = np.random.SeedSequence(1), TABLES["vegas"].rules
    lookups, shoe = build_lookups(Game(rules, 0), build_book(rules), None), new_shoe(6, seed)
    cards, reach = shoe["cards"][:312].tolist(), lookups["usual_reach"]
    for at, bits in enumerate(np.random.SFC64(seed).random_raw(reach).tolist()):
        other = at + ((bits >> 32) * (312 - at) >> 32)
        cards[at], cards[other] = cards[other], cards[at]
    kernel.play_shoe(lookups, shoe, np.empty(1, np.uint8), np.empty(1, np.int16), 0)
    assert shoe["cards"][:312].tolist() == cards
