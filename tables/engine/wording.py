"""Rules and results in plain words, the same on the site and in the terminal."""

from .hand import Hand
from .money import format_money
from .moves import Outcome
from .round import Round
from .rules import CONTINUOUS, OPTIONS, Rules

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight")


def describe_rules(rules: Rules) -> list[str]:
    decks = f"{_NUMBERS[rules.decks].capitalize()} deck{'s' if rules.decks > 1 else ''}"
    lines = [
        f"{decks}, shuffled {_shuffling(rules)}",
        f"Blackjack pays {rules.blackjack_pays}",
    ]
    lines += filter(None, (it.wording.get(getattr(rules, name)) for name, it in OPTIONS.items()))
    if rules.double == "none" and rules.max_hands == 1:
        lines.append("No doubling or splitting")
    else:
        lines += [_doubling(rules), _splitting(rules)]
    if rules.hit_split_aces and rules.max_hands > 1:
        lines.append("Split aces play on")
    surrender = "surrender" if rules.dealer_peeks else "early surrender"
    if rules.no_surrender_against_ace:
        surrender += " (not against an ace)"
    extras = [surrender] * rules.surrender + ["insurance"] * rules.insurance
    if extras:
        lines.append(f"{' and '.join(extras).capitalize()} offered")
    return lines


def _shuffling(rules: Rules) -> str:
    if rules.reshuffle_at == CONTINUOUS:
        return "after every round"
    return f"once {rules.reshuffle_at} is dealt"


def _doubling(rules: Rules) -> str:
    if rules.double == "none":
        return "No doubling"
    line = f"Double on {rules.label_of('double').lower()}"
    if rules.max_hands == 1:
        return line
    return f"{line}, {'also' if rules.double_after_split else 'not'} after a split"


def _splitting(rules: Rules) -> str:
    if rules.max_hands == 1:
        return "No splitting"
    if rules.max_hands == 2:
        return "Split a pair once"
    aces = "aces too" if rules.resplit_aces else "aces once"
    return f"Split up to {_NUMBERS[rules.max_hands]} hands, {aces}"


def describe_result(round: Round) -> str:
    """Explain a settled round: "Dealer drew on 16 and bust with 24. You win $10." """
    lost_insurance = round.insurance and not round.insurance_payout
    if lost_insurance and round.hands[0].is_blackjack and round.net == round.bet:
        return f"You took even money on your blackjack. You win {format_money(round.net)}."
    parts = _one_hand(round) if len(round.hands) == 1 else _split_hands(round)
    if round.insurance_payout:
        parts.append(f"Insurance pays {format_money(round.insurance_payout - round.insurance)}.")
    elif round.insurance:
        parts.append(f"The {format_money(round.insurance)} insurance is lost.")
    if round.net:
        you = "You" if len(round.hands) == 1 else "In all you"
        parts.append(f"{you} {'win' if round.net > 0 else 'lose'} {format_money(abs(round.net))}.")
    elif round.insurance or len(round.hands) > 1:
        parts.append("You break even.")
    else:
        parts.append(f"Push: your {format_money(round.staked)} comes back.")
    return " ".join(parts)


def _one_hand(round: Round) -> list[str]:
    hand, dealer = round.hands[0], round.dealer
    played = [f"{_dealer_play(round)}."] if len(dealer.cards) > 2 else []
    match hand.outcome:
        case Outcome.SURRENDER:
            return [f"You surrendered {hand.label} and keep half the bet."]
        case Outcome.BUST if dealer.is_bust:
            return [f"You bust with {hand.total}, which loses though the dealer bust after you."]
        case Outcome.BUST:
            return [f"You bust with {hand.total}.", *played]
        case Outcome.BLACKJACK:
            return ["Blackjack!", *played]
    if won_as_charlie(hand, dealer):
        return [f"Charlie! {_NUMBERS[len(hand.cards)].capitalize()} cards without a bust."]
    if hand.is_blackjack and dealer.is_blackjack:
        return ["You and the dealer both have blackjack."]
    if hand.outcome is Outcome.PUSH and (hand.is_blackjack or dealer.is_blackjack):
        return [f"{_dealer_play(round)}, and here any 21 ties any 21."]
    if dealer.is_bust:
        return played
    return [f"{_dealer_play(round)} against your {hand.total}."]


def _split_hands(round: Round) -> list[str]:
    charlies = [won_as_charlie(hand, round.dealer) for hand in round.hands]
    results = ", ".join(
        "win with a Charlie" if charlie else f"{hand.outcome} on {hand.total}"
        for hand, charlie in zip(round.hands, charlies, strict=True)
    )
    if all(hand.is_bust or charlie for hand, charlie in zip(round.hands, charlies, strict=True)):
        return [f"You {results}."]
    return [f"{_dealer_play(round)}.", f"You {results}."]


def won_as_charlie(hand: Hand, dealer: Hand) -> bool:
    """Whether it won without beating a finished hand of the dealer's."""
    beat_the_dealer = dealer.is_bust or 17 <= dealer.total < hand.total
    return hand.outcome is Outcome.WIN and not beat_the_dealer


def _dealer_play(round: Round) -> str:
    dealer = round.dealer
    if dealer.is_blackjack:
        return "Dealer has blackjack"
    if len(dealer.cards) == 2:
        # A dealer who hits soft 17 draws nothing against a Charlie, and a round has no rules.
        is_unsure = dealer.label == "soft 17" and any(len(it.cards) >= 5 for it in round.hands)
        return f"Dealer {'had' if is_unsure else 'stood on'} {dealer.label}"
    ending = f"bust with {dealer.total}" if dealer.is_bust else f"made {dealer.total}"
    return f"Dealer drew on {Hand(dealer.cards[:-1]).label} and {ending}"
