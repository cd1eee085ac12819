"""What the player can press."""

from typing import NamedTuple

from tables.engine import BlackJackGame, Move, Phase, Rules
from tables.web.chips import rack_for

HOTKEYS = {
    Move.HIT: "H",
    Move.STAND: "S",
    Move.DOUBLE: "D",
    Move.SPLIT: "P",
    Move.SURRENDER: "R",
    Move.INSURE: "I",
    Move.DECLINE: "N",
}


class Button(NamedTuple):
    action: str
    label: str
    key: str
    enabled: bool


class Betting(NamedTuple):
    """The next bet. With an empty rack it is fixed, and there is only Deal."""

    typed: str  # in dollars, or whatever the player wrote
    cents: int
    most: int  # in dollars
    rack: list[int]


class InsuranceOffer(NamedTuple):
    cost: int
    buttons: list[Button]


def buttons_for(game: BlackJackGame, moves: list[Move]) -> list[Button]:
    legal = game.legal_moves
    return [Button(move.value, move.label, HOTKEYS[move], move in legal) for move in moves]


def moves_at(rules: Rules) -> list[Move]:
    """The playing moves that this table ever allows. Their buttons never change places."""
    optional = {
        Move.DOUBLE: rules.double != "none",
        Move.SPLIT: rules.max_hands > 1,
        Move.SURRENDER: rules.surrender,
    }
    return [Move.HIT, Move.STAND, *(move for move, allowed in optional.items() if allowed)]


def betting_for(game: BlackJackGame) -> Betting:
    """The last bet again, as far as the bankroll allows."""
    stakes = game.table.stakes
    last = game.round.bet if game.round else stakes.min_bet
    most = min(stakes.max_bet, game.bankroll // 100 * 100)
    bet = last if game.in_round else min(last, most)
    return Betting(str(bet // 100), bet, most // 100, rack_for(stakes))


def insurance_for(game: BlackJackGame) -> InsuranceOffer | None:
    if game.round is None or game.round.phase is not Phase.INSURANCE:
        return None
    return InsuranceOffer(game.round.bet // 2, buttons_for(game, [Move.INSURE, Move.DECLINE]))
