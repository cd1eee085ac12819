"""Who wins a hand, and what it pays."""

from .hand import Hand
from .moves import Outcome
from .round import Round
from .rules import Rules


def needs_second_card(round: Round) -> bool:
    """Whether a dealer with no hole card could still beat a hand or pay the insurance."""
    over = (hand.is_bust or hand.outcome is Outcome.SURRENDER for hand in round.hands)
    return bool(round.insurance) or not all(over)


def needs_dealer(hand: Hand, rules: Rules) -> bool:
    """Whether the dealer's draws, beyond two cards, could still change this hand's result."""
    if hand.is_bust or hand.outcome is Outcome.SURRENDER or rules.is_charlie(len(hand.cards)):
        return False
    return rules.equal_totals_push or not hand.is_blackjack


def outcome_of(hand: Hand, dealer: Hand, rules: Rules) -> Outcome:
    if hand.is_bust:
        return Outcome.BUST
    if rules.is_charlie(len(hand.cards)) and not dealer.is_blackjack:
        return Outcome.WIN
    if not rules.equal_totals_push and hand.is_blackjack != dealer.is_blackjack:
        return Outcome.BLACKJACK if hand.is_blackjack else Outcome.LOSE
    if dealer.is_bust or hand.total > dealer.total:
        return Outcome.BLACKJACK if hand.is_blackjack else Outcome.WIN
    return Outcome.PUSH if hand.total == dealer.total else Outcome.LOSE


def payout_of(outcome: Outcome, bet: int, rules: Rules) -> int:
    """What comes back to the player. Bets are whole dollars, so no cent is ever split."""
    match outcome:
        case Outcome.BLACKJACK:
            return bet + int(bet * rules.blackjack_ratio)
        case Outcome.WIN:
            return 2 * bet
        case Outcome.PUSH:
            return bet
        case Outcome.SURRENDER:
            return bet // 2
        case Outcome.LOSE | Outcome.BUST:
            return 0
