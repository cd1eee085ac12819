"""Rules and results in plain words, the same on the site and in the terminal."""

from .hand import Hand
from .money import format_money
from .moves import Move, Outcome
from .round import Phase, Round
from .rules import CONTINUOUS, MAX_HANDS, OPTIONS, Rules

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


def describe_result(round: Round, rules: Rules | None = None) -> str:
    """Explain a settled round: "Dealer drew on 16 and bust with 24. You win $10."

    Without `rules`, the table is taken to offer even money.
    """
    one_hand = len(round.hands) == 1
    if not one_hand:
        parts = _several_hands(round, rules)
    elif took_even_money(round, round.hands[0], rules):
        parts = ["You took even money on your blackjack."]
    else:
        parts = _one_hand(round)
    parts += describe_insurance(round, rules)
    if one_hand and round.hands[0].outcome is Outcome.PUSH and not round.insurance:
        parts.append(f"Push: your {format_money(round.hands[0].bet)} comes back.")
        if round.is_plain:
            return " ".join(parts)
    parts += describe_side_bets(round)
    if not round.net:
        return " ".join([*parts, "You break even."])
    you = "You" if one_hand and round.is_plain else "In all you"
    verb = "win" if round.net > 0 else "lose"
    return " ".join([*parts, f"{you} {verb} {format_money(abs(round.net))}."])


def took_even_money(round: Round, hand: Hand, rules: Rules | None = None) -> bool:
    """Whether this hand of a settled round is an insured blackjack, which won just its bet."""
    spot = round.spots[hand.spot]
    if not (spot.insurance and hand.is_blackjack) or (rules and not rules.has_even_money):
        return False
    return hand.payout + spot.insurance_payout - spot.insurance == 2 * spot.bet


def label_of(round: Round, hand: Hand, rules: Rules | None = None) -> str:
    """A settled hand's result, in a word or two."""
    if took_even_money(round, hand, rules):
        return "Even money"
    return "Charlie" if won_as_charlie(hand, round.dealer) else str(hand.outcome).capitalize()


def describe_side_bets(round: Round) -> list[str]:
    """They are settled at the deal, so the round may be open."""
    sides = round.side_bets
    if len(round.spots) == 1 or len(sides) < 2:
        return [
            f"{side.kind.label} wins {format_money(side.net)}: {side.prize}."
            if side.payout
            else f"{side.kind.label} loses {format_money(side.bet)}."
            for side in sides
        ]
    if not (net := sum(side.net for side in sides)):
        return ["Side bets break even."]
    return [f"Side bets {'win' if net > 0 else 'lose'} {format_money(abs(net))}."]


def describe_missed_insurance(round: Round, rules: Rules) -> str:
    """Why a spot was not offered insurance against an ace, if one was not."""
    if not rules.insurance or round.upcard.value != 1 or round.phase is Phase.INSURANCE:
        return ""
    moves = zip(round.moves, round.move_spots, strict=True)
    asked = {spot for move, spot in moves if move in (Move.INSURE, Move.DECLINE)}
    for hand in round.hands:
        if hand.spot not in asked:
            cost = format_money(round.spots[hand.spot].bet // 2)
            if hand.is_blackjack and rules.has_even_money:
                return f"Even money is a {cost} insurance bet, and you had too few chips for it."
            return f"Insurance costs {cost}, and you had too few chips for it."
    return ""


def describe_insurance(round: Round, rules: Rules | None) -> list[str]:
    """Of a settled round. Even money is told with its hand."""
    even = {hand.spot for hand in round.hands if took_even_money(round, hand, rules)}
    insured = [spot for index, spot in enumerate(round.spots) if index not in even]
    cost = sum(spot.insurance for spot in insured)
    if payout := sum(spot.insurance_payout for spot in insured):
        return [f"Insurance pays {format_money(payout - cost)}."]
    return [f"The {format_money(cost)} insurance is lost."] if cost else []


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


def _several_hands(round: Round, rules: Rules | None) -> list[str]:
    dealer = round.dealer
    if len(round.hands) <= MAX_HANDS:
        results = ", ".join(_result_of(round, hand, rules) for hand in round.hands)
    else:
        outcomes = [hand.outcome for hand in round.hands if hand.outcome]
        wins, losses = sum(it.won for it in outcomes), sum(it.lost for it in outcomes)
        results = f"win {wins} of {len(outcomes)} hands and lose {losses}"
    unopposed = all(
        hand.outcome in (Outcome.BUST, Outcome.SURRENDER, Outcome.BLACKJACK)
        or won_as_charlie(hand, dealer)
        for hand in round.hands
    )
    if unopposed and not dealer.is_blackjack:
        return [f"You {results}."]
    return [f"{_dealer_play(round)}.", f"You {results}."]


def _result_of(round: Round, hand: Hand, rules: Rules | None) -> str:
    if took_even_money(round, hand, rules):
        return "take even money"
    if hand.outcome is Outcome.BLACKJACK:
        return "win with blackjack"
    if won_as_charlie(hand, round.dealer):
        return "win with a Charlie"
    return f"{hand.outcome} on {'blackjack' if hand.is_blackjack else hand.total}"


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
