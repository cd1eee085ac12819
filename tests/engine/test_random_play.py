"""What must hold under any rules, any shuffle and any play."""

import copy
import json
from collections import Counter
from dataclasses import asdict, replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tables.engine import (
    PACK,
    BlackJackGame,
    Deck,
    Event,
    IllegalMove,
    Move,
    Round,
    Rules,
    Score,
    Seeds,
    Stakes,
    Table,
    dollars,
    replay,
)
from tables.engine.rules import OPTIONS

quick = settings(derandomize=True, deadline=None, max_examples=60)
players = st.randoms(use_true_random=True)


@st.composite
def tables(draw):
    chosen = {
        name: draw(st.sampled_from([*option.choices] or [False, True]))
        for name, option in OPTIONS.items()
    }
    rules = Rules(
        **chosen | {"dealer_peeks": chosen["dealer_peeks"] and not chosen["no_hole_card"]}
    )
    return Table("custom", "Custom", rules, Stakes(dollars(draw(st.sampled_from([30, 1000])))))


def new_seeds(player):
    return Seeds(player.randbytes(32).hex(), "client")


def sit_down(table, player):
    return BlackJackGame(table, Deck(table.rules.decks, new_seeds(player)))


def turns(game, player, count=40):
    """Play at random, and yield each action as (method, argument) once it is done."""
    for _ in range(count):
        if game.is_broke:
            return
        if game.in_round:
            # Pairs are rare, so most of them are split.
            eager = [Move.SPLIT] * 8 if Move.SPLIT in game.legal_moves else []
            method, argument = "play", player.choice(game.legal_moves + eager)
        elif game.needs_shuffle:
            method, argument = "shuffle", new_seeds(player)
        else:
            method, argument = "deal", dollars(player.randint(5, min(25, game.bankroll // 100)))
        getattr(game, method)(argument)
        yield method, argument


def assert_every_card_is_in_one_place(game):
    deck = game.deck
    assert Counter(deck.shoe + deck.in_play + deck.discards) == Counter(PACK * deck.packs)
    if deck.dealt:
        on_table = [card for hand in (*game.round.hands, game.round.dealer) for card in hand.cards]
        assert Counter(on_table) == Counter(deck.in_play) == Counter(game.round.cards)


def saved_and_loaded(game):
    saved = {
        "rules": game.rules.to_dict(),
        "deck": asdict(game.deck),
        "round": game.round and game.round.to_record(),
        "score": asdict(game.score),
    }
    saved = json.loads(json.dumps(saved))
    return BlackJackGame(
        replace(game.table, rules=Rules(**saved["rules"])),
        Deck(**saved["deck"] | {"seeds": Seeds(**saved["deck"]["seeds"])}),
        bankroll=game.bankroll,
        round=saved["round"] and Round.from_record(saved["round"]),
        score=Score(**saved["score"]),
    )


@quick
@given(tables(), players)
def test_cards_are_conserved(table, player):
    game = sit_down(table, player)
    for _ in turns(game, player):
        assert_every_card_is_in_one_place(game)


@quick
@given(tables(), players)
def test_cents_are_conserved_and_every_hand_is_scored(table, player):
    game = sit_down(table, player)
    won = hands = 0
    for method, _ in turns(game, player, 100):
        if method != "shuffle" and game.round.settled:
            won += game.round.net
            hands += len(game.round.hands)
        at_stake = game.round.staked if game.in_round else 0
        assert type(game.bankroll) is int
        assert 0 <= game.bankroll == table.stakes.bankroll + won - at_stake
        assert sum(asdict(game.score).values()) == hands


@quick
@given(tables(), players)
def test_saving_and_loading_after_each_move_equals_playing_straight_through(table, player):
    straight = sit_down(table, player)
    resumed = saved_and_loaded(straight)
    for method, argument in turns(straight, player):
        getattr(resumed, method)(argument)
        resumed = saved_and_loaded(resumed)
        assert vars(resumed) == vars(straight)


@quick
@given(tables(), players)
def test_a_move_that_is_not_offered_is_refused_and_changes_nothing(table, player):
    game = sit_down(table, player)
    for _ in turns(game, player, 15):
        before = saved_and_loaded(game)
        for move in set(Move) - set(game.legal_moves):
            with pytest.raises(IllegalMove):
                game.play(move)
        assert vars(game) == vars(before)


@quick
@given(tables(), players)
def test_a_round_replays_from_its_own_cards_and_moves(table, player):
    game = sit_down(table, player)
    for method, _ in turns(game, player):
        round = game.round
        if method != "shuffle" and round.settled and not game.deck.refilled:
            deck, before = Deck.stacked(round.cards), game.bankroll - round.net
            assert replay(table, deck, round.bet, round.moves, bankroll=before) == round


@quick
@given(tables(), players)
def test_an_emptied_shoe_is_refilled_and_survives_saving(table, player):
    # The last eleven cards are twos to fours. Hitting to 21 and a dealer's 17 take 38
    # points, and these hold 34 at most, so every example runs the shoe dry.
    rules = replace(
        table.rules,
        decks=1,
        charlie=0,
        no_hole_card=False,
        reshuffle_at="4/5",
        dealer_always_plays=True,
    )
    low = [number for number, card in enumerate(PACK) if card.value in (2, 3, 4)]
    last = player.sample(low, 11)
    order = [number for number in range(52) if number not in last] + last
    game = BlackJackGame(replace(table, rules=rules), Deck(1, new_seeds(player), order, 41))
    resumed = copy.deepcopy(game)
    assert game.deal(dollars(5)) == resumed.deal(dollars(5))
    while game.in_round:
        resumed = saved_and_loaded(resumed)
        assert game.play(Move.HIT) == resumed.play(Move.HIT)
        assert_every_card_is_in_one_place(game)

    assert [step.action for step in game.round.steps].count(Event.REFILL) == 1
    assert game.needs_shuffle
    game.shuffle(new_seeds(player))
    assert Counter(game.deck.shoe) == Counter(PACK)
