import json
from dataclasses import replace
from pathlib import Path

from tables.engine import CLASSIC, PACK, BlackJackGame, Deck, Seeds, dollars, parse_cards

REFERENCE = Path(__file__).parent.parent / "reference"


def reference(name):
    return [json.loads(line) for line in (REFERENCE / name).read_text("utf-8").splitlines()]


def cards(codes):
    """Cards by rank alone, as in "A T 6", are spades."""
    return parse_cards(" ".join(code if len(code) > 1 else f"{code}S" for code in codes.split()))


def ranks(hand):
    return " ".join(card.rank for card in hand.cards)


def with_rules(table, **changes):
    return replace(table, rules=table.rules.with_changes(changes))


def deal(table, *, player, dealer, draws="", bet=10, bankroll=1000):
    """A game just dealt. `dealer` is any hole card and then the upcard. Money is in dollars."""
    (first, second), (dealers_first, *dealers_second) = cards(player), cards(dealer)
    deck = Deck.stacked([first, dealers_first, second, *dealers_second, *cards(draws)])
    game = BlackJackGame(table, deck, bankroll=dollars(bankroll))
    game.deal(dollars(bet))
    return game


def play(game, moves):
    for move in moves.split():
        game.play(move)
    return game


DEEP_CUT = with_rules(CLASSIC, reshuffle_at="4/5")


def nearly_empty_deck():
    """Eleven cards left at DEEP_CUT: six hits make 21, and the dealer then needs a twelfth."""
    last = [PACK.index(card) for card in cards("2S 3S 2H 4S 2D 2C 3H 3D 3C 4H 4D")]
    order = [number for number in range(52) if number not in last] + last
    return Deck(1, Seeds("server", "client"), order, position=41)
