"""Where each cent of a settled round went."""

from typing import NamedTuple

from tables.engine import Hand, Outcome, Round, Rules, SideWager, format_money
from tables.engine.wording import took_even_money

_TERMS: dict[Outcome | None, str] = {
    Outcome.WIN: "A win pays even money.",
    Outcome.PUSH: "A push is a tie: the bet comes back.",
    Outcome.LOSE: "The dealer’s hand is better.",
    Outcome.BUST: "A hand over 21 loses.",
    Outcome.SURRENDER: "Surrender returns half the bet.",
}
_CHARLIE_TERMS: dict[Outcome | None, str] = {
    Outcome.WIN: "A Charlie wins, and pays even money.",
    Outcome.LOSE: "The dealer’s blackjack beats a Charlie.",
}


class LedgerLine(NamedTuple):
    wager: str
    terms: str
    staked: int
    returned: int

    @property
    def net(self) -> int:
        return self.returned - self.staked


def ledger_of(round: Round, rules: Rules) -> list[LedgerLine]:
    """Spot by spot: its hands, its insurance and its side bets."""
    lines = []
    for index, spot in enumerate(round.spots):
        own = [(number, hand) for number, hand in enumerate(round.hands, 1) if hand.spot == index]
        first, hand = own[0]
        whose = f", hand {first}" if len(round.spots) > 1 else ""
        if took_even_money(round, hand, rules):
            terms = "An insured blackjack wins its bet, whatever the dealer has."
            staked, returned = hand.bet + spot.insurance, hand.payout + spot.insurance_payout
            lines.append(LedgerLine(f"Even money{whose}", terms, staked, returned))
        else:
            lines += [_hand_line(round, rules, number, hand) for number, hand in own]
            if spot.insurance:
                terms = "It pays 2:1." if spot.insurance_payout else "The dealer had no blackjack."
                insurance = spot.insurance, spot.insurance_payout
                lines.append(LedgerLine(f"Insurance{whose}", terms, *insurance))
        lines += [_side_bet_line(side, whose) for side in spot.side_bets]
    return lines


def _hand_line(round: Round, rules: Rules, number: int, hand: Hand) -> LedgerLine:
    wager = f"Hand {number}" if len(round.hands) > 1 else "Your hand"
    if hand.bet > (first_bet := round.spots[hand.spot].bet):
        wager += f", doubled from {format_money(first_bet)}"
    terms = _TERMS.get(hand.outcome, f"Blackjack pays {rules.blackjack_pays}.")
    if rules.is_charlie(len(hand.cards)):
        terms = _CHARLIE_TERMS.get(hand.outcome, terms)
    return LedgerLine(wager, terms, hand.bet, hand.payout)


def _side_bet_line(side: SideWager, whose: str) -> LedgerLine:
    terms = "The deal made nothing on its pay table."
    if side.prize:
        terms = f"{side.prize.capitalize()} pays {side.net // side.bet}:1."
    return LedgerLine(f"{side.kind.label}{whose}", terms, side.bet, side.payout)
