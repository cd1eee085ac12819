"""The value of every move in one position."""

from dataclasses import dataclass

from tables.engine import Move
from tables.engine.rules import OPTIONS

from .draws import ANY, BLACKJACK, DEALER_TOTALS, dealer_draws, player_draws
from .outlook import MOVES, Outlook
from .position import Position
from .shoe import ACE, TEN, VALUES, Counts, Mix
from .shortage import hand_could_run_out, round_could_run_out, split_hand_could_run_out, topped_up
from .splits import split_gain


@dataclass(frozen=True)
class Odds:
    """Values are in initial bets. Where the dealer peeks, all but `insurance` follow the peek."""

    values: dict[Move, float]
    dealer: dict[str, float]  # the chance of each ending, if the player stands
    bust: float  # the chance that one hit busts the player
    insurance: float | None
    approximate: bool


def solve(position: Position) -> Odds:
    position.require_open()
    rules, hand, upcard = position.rules, position.hand, position.upcard
    moves = position.moves
    shoe = _playable_shoe(position, Move.SPLIT in moves)
    outlook = Outlook(rules, hand, upcard, shoe)
    (first_row,) = outlook.gains(slice(1)).tolist()
    gains = dict(zip(MOVES, first_row, strict=True))
    if Move.SPLIT in moves:
        gains[Move.SPLIT] = split_gain(rules, hand[0], upcard, shoe, position.hands)
    reach = float(outlook.reach[0])
    survives = sum(outlook.reach[outlook.draws.by_size[1]].tolist())
    return Odds(
        values={move: gains[move] / reach for move in moves},
        dealer=_dealer_endings(outlook, rules.dealer_peeks),
        bust=_tidy(1 - survives / reach),
        insurance=insurance_value(position.unseen) if position.offers_insurance else None,
        approximate=shoe != position.unseen or round_could_run_out(position),
    )


def insurance_value(unseen: Mix) -> float:
    """Half a bet that pays 2:1 if the hole card is a ten."""
    return (3 * unseen[TEN - 1] - sum(unseen)) / (2 * sum(unseen))


def warm_up() -> None:
    """Build the tables that every shoe shares, so that no move waits for one."""
    for upcard in VALUES:
        dealer_draws(upcard, False)
        dealer_draws(upcard, True)
    for room in range(1, 21):
        # Fewer cards than there is room for: after a split ace, or up to a Charlie.
        for most_cards in (room, *range(1, min(room, max(OPTIONS["charlie"].choices)))):
            player_draws(room, most_cards)


def _playable_shoe(position: Position, can_split: bool) -> Counts:
    """The unseen cards. If they are too few to finish the hand, one of each rank is added."""
    unseen = position.unseen
    hole = {ACE: TEN, TEN: ACE}.get(position.upcard)
    peek_must_end_it = position.rules.dealer_peeks and hole and unseen[hole - 1] == sum(unseen)
    could_run_out = split_hand_could_run_out if can_split else hand_could_run_out
    if peek_must_end_it or could_run_out(position):
        return topped_up(unseen)
    return unseen


def _dealer_endings(outlook: Outlook, peeked: bool) -> dict[str, float]:
    chances = list(map(_tidy, (outlook.chances[0, :ANY] / outlook.reach[0]).tolist()))
    endings = dict(zip(map(str, DEALER_TOTALS), chances[:BLACKJACK], strict=True))
    endings["blackjack"] = 0.0 if peeked else chances[BLACKJACK]
    endings["bust"] = _tidy(1 - sum(endings.values()))
    return endings


def _tidy(chance: float) -> float:
    """Drop the rounding error, so that never is 0 and always is 1."""
    return max(0.0, round(chance, 13))
