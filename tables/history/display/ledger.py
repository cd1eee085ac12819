"""Where each cent of a settled round went."""

from typing import NamedTuple

from tables.engine import Outcome, Round, Rules, format_money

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
    entries = []
    for number, hand in enumerate(round.hands, start=1):
        wager = f"Hand {number}" if len(round.hands) > 1 else "Your hand"
        if hand.bet > round.bet:
            wager += f", doubled from {format_money(round.bet)}"
        terms = _TERMS.get(hand.outcome, f"Blackjack pays {rules.blackjack_pays}.")
        if rules.is_charlie(len(hand.cards)):
            terms = _CHARLIE_TERMS.get(hand.outcome, terms)
        entries.append(LedgerLine(wager, terms, hand.bet, hand.payout))
    if round.insurance:
        terms = "It pays 2:1." if round.insurance_payout else "The dealer had no blackjack."
        is_even_money = rules.has_even_money and round.hands[0].is_blackjack
        wager = "Insurance, as even money" if is_even_money else "Insurance"
        entries.append(LedgerLine(wager, terms, round.insurance, round.insurance_payout))
    return entries
