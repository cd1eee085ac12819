import io
import os
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from tables.engine import CLASSIC, TABLES, VEGAS, BlackJackGame, Deck, Seeds, dollars
from tables.terminal import Terminal, fresh_seeds
from tests.engine.helpers import DEEP_CUT, cards, nearly_empty_deck

MANAGE = Path(__file__).parents[2] / "manage.py"


def sit(deck, *replies, table=CLASSIC, bankroll=1000, then=EOFError):
    """Everything on the screen after a sitting. `deck` may be cards in deal order."""
    screen, waiting = [], list(replies)

    def ask(prompt):
        if not waiting:
            screen.append(prompt)
            raise then
        screen.append(prompt + waiting[0])
        return waiting.pop(0)

    deck = Deck.stacked(cards(deck)) if isinstance(deck, str) else deck
    Terminal(BlackJackGame(table, deck, bankroll=dollars(bankroll)), ask, screen.append).run()
    assert not waiting
    return "\n".join(screen)


def command(monkeypatch, typed, *args, encoding="utf-8"):
    screen = io.TextIOWrapper(io.BytesIO(), encoding)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed), "utf-8"))
    call_command("play", *args, stdout=screen)
    return screen.buffer.getvalue().decode(encoding)


def test_the_sitting_in_the_docs_is_what_the_game_prints():
    screen = sit("7H 6C 5D TS 8C 8H", "$10", "h", "stay", "cash out")
    assert screen in (MANAGE.parent / "docs" / "terminal.md").read_text("utf-8")


@pytest.mark.parametrize("word", ["h", "HIT", " Hit ", "hit me", '"hit"'])
def test_ways_to_hit(word):
    assert "You bust with 26." in sit("T T 6 8 K", "10", word)


@pytest.mark.parametrize("word", ["s", "stay", "STAND", "Stay!\r\n"])
def test_ways_to_stay(word):
    assert "You win $10." in sit("T T K 8", "10", word)


@pytest.mark.parametrize("word", ["cash out", "CASH  OUT", "cashout", "quit", "q"])
def test_ways_to_cash_out(word):
    assert sit("T", word).endswith(
        f"{word}\nYou leave with $1,000, even. Hands 0: won 0, lost 0, tied 0. Thanks for playing."
    )


@pytest.mark.parametrize(
    ("bet", "message"),
    [
        ("lots", '"lots" is not an amount'),
        ("", "Enter an amount"),
        ("4", "The minimum bet is $5."),
        ("501", "The maximum bet is $500."),
        ("200", "You have only $100"),
        ("7.50", "whole dollars, with no cents"),
        ("hit", "There is no hand in play."),
    ],
)
def test_a_bad_bet_is_explained_and_asked_for_again(bet, message):
    screen = sit("T T K 8", bet, "10", "s", bankroll=100)
    assert message in screen
    assert "You leave with $110" in screen


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ("banana", '"banana" is not a move'),
        ("", "Hit (h) or Stay (s)? \nHit (h) or Stay (s)? s"),
        ("double", "This table has no doubling."),
        ("cash out", "Finish this hand first."),
        ("shuffle", "Finish this hand first."),
        ("help", "help\nBlackjack: Classic"),
    ],
)
def test_a_bad_move_is_explained_and_asked_for_again(reply, message):
    screen = sit("T T K 8", "10", reply, "s")
    assert message in screen
    assert "You leave with $1,010" in screen


def test_enter_repeats_the_bet_and_the_score_adds_up():
    screen = sit("T T K 8  T T 7 8  T T 8 8", "25", "s", "", "s", "", "s")
    assert "You lose $25." in screen
    assert "You leave with $1,000, even. Hands 3: won 1, lost 1, tied 1." in screen


def test_a_bet_that_can_no_longer_be_met_is_not_offered_again():
    assert "You have $5. Your bet? " in sit("T T 7 8", "25", "s", bankroll=30)


def test_the_hole_card_changes_nothing_on_screen_until_it_is_turned():
    assert sit("5 9H 4 T 2", "10", "h", table=VEGAS) == sit("5 3C 4 T 2", "10", "h", table=VEGAS)


def test_a_casino_table_offers_insurance_and_then_its_other_moves():
    screen = sit("8 7 8 A 3 T K", "10", "y", "p", "d", "s", table=VEGAS)
    assert "Insurance costs $5 and pays 2:1.\nInsure (y) or No insurance (n)? " in screen
    assert screen.count("The dealer peeks: no blackjack.") == 1
    assert "Hit (h), Stay (s), Double (d), Split (p) or Surrender (r)? " in screen
    assert "  Hand 1: [8♠] [3♠] [10♠]  21, doubled to $20\n> Hand 2: [8♠] [K♠]  18" in screen
    assert "You leave with $1,015" in screen


def test_going_broke_ends_the_game_without_another_prompt():
    assert sit("T T 7 8", "10", "s", bankroll=14).endswith(
        "tied 0.\nYou are broke: you cannot meet the $5 minimum bet.\n"
        "You leave with $4, down $10. Hands 1: won 0, lost 1, tied 0. Thanks for playing."
    )


@pytest.mark.parametrize("interruption", [EOFError, KeyboardInterrupt])
def test_leaving_in_mid_hand_gives_up_the_bet(interruption):
    screen = sit("T T 7 8", "10", then=interruption)
    assert "You left in mid-hand and give up $10.\nYou leave with $990, down $10." in screen


def test_the_player_may_shuffle_between_rounds():
    deck = Deck(1, Seeds("a", "b"), position=20)
    assert "shuffle\nThe dealer shuffles all 52 cards." in sit(deck, "shuffle")
    assert deck.position == 0


def test_a_refill_and_the_shuffle_after_it_are_announced():
    screen = sit(nearly_empty_deck(), "10", *"hhhhhh", table=DEEP_CUT)
    assert screen.count("the discards are shuffled to finish the round") == 1
    assert screen.count("The cut card is out. The dealer shuffles all 52 cards.") == 1


def test_every_shuffle_has_a_new_seed():
    assert fresh_seeds() != fresh_seeds()


def test_classic_is_the_default_table(monkeypatch):
    assert command(monkeypatch, b"").startswith("Blackjack: Classic")


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_every_table_plays_through_a_shoe_with_no_database(monkeypatch, table):
    screen = command(monkeypatch, b"5\nn\ns\n" * 90, "--table", table.slug)
    assert screen.startswith(f"Blackjack: {table.name}")
    assert f"The cut card is out. The dealer shuffles all {52 * table.rules.decks}" in screen


def test_an_unknown_table_lists_the_known_ones():
    with pytest.raises(CommandError, match=r'no table called "reno"\. Choose from vegas'):
        call_command("play", table="reno")


@pytest.mark.parametrize(
    ("encoding", "args", "symbols"),
    [("utf-8", [], True), ("utf-8", ["--ascii"], False), ("cp1252", [], False)],
)
def test_suits_are_letters_where_symbols_will_not_do(monkeypatch, encoding, args, symbols):
    screen = command(monkeypatch, b"10\n", *args, encoding=encoding)
    assert any(f"{suit}]" in screen for suit in "♠♥♦♣") is symbols
    assert any(f"{suit}]" in screen for suit in "shdc") is not symbols


def test_bytes_that_are_not_text_are_named(monkeypatch):
    with pytest.raises(CommandError, match="The input is not utf-8 text"):
        command(monkeypatch, b"\xff\n10\n")


def test_an_ascii_terminal_plays_to_the_end_of_input():
    done = subprocess.run(
        [sys.executable, MANAGE, "play"],
        input=b"????\n10\n",
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert b'"????" is not an amount' in done.stdout
    assert b"Thanks for playing." in done.stdout
