"""What lies on the felt. Nothing here holds a card that is face down."""

from dataclasses import dataclass, field
from itertools import groupby

from tables.engine import Card, Hand, Outcome, SideBet, Stakes, dollars

DENOMINATIONS = (1, 5, 25, 100, 500, 1000, 5000, 25_000, 100_000)
SIDE_BET_RACK = (1, 5, 25, 100)
_TALLEST_STACK = 8
_RACK_SIZE = 4


@dataclass
class Placed:
    """A beat is a card's turn in the animation. Cards that were already there have none."""

    card: Card | None  # None while face down
    dealt: int = 0
    peeked: int = 0
    turned: int = 0
    total: str = ""  # what the hand shows once this card has landed

    @property
    def is_new(self) -> bool:
        return bool(self.dealt or self.turned)


@dataclass(frozen=True)
class FeltSideBet:
    kind: SideBet
    bet: int
    net: int | None = None  # once the deal has settled it
    prize: str = ""
    paid: int = 0  # its beat


@dataclass
class FeltHand:
    """The place of one hand. A spot's side bets lie by the first of its hands."""

    cards: list[Placed] = field(default_factory=list)
    bet: int = 0
    doubled: bool = False
    from_split: bool = False
    active: bool = False
    outcome: Outcome | None = None
    outcome_label: str = ""
    even_money: bool = False
    net: int = 0
    total: str = ""
    number: int = 0  # from 1, among several of one seat
    spot: int = 0
    side_bets: list[FeltSideBet] = field(default_factory=list)

    @property
    def prizes(self) -> list[FeltSideBet]:
        """The side bets that have just won."""
        return [side for side in self.side_bets if side.prize and side.paid]

    @property
    def stacks(self) -> list[int]:
        return [self.bet // 2] * 2 if self.doubled else [self.bet]

    @property
    def shown(self) -> list[Card]:
        return [placed.card for placed in self.cards if placed.card]

    def count(self) -> str:
        """Bring the total up to date with the cards that show."""
        shown = self.shown
        if [card.value for card in shown] == [1]:
            self.total = "ace"
        else:
            self.total = Hand(shown, from_split=self.from_split).label if shown else ""
        return self.total


@dataclass
class FeltSeat:
    """One player's part of the felt. A player alone at a table needs no name."""

    name: str = ""
    mine: bool = False
    vacant: bool = False
    note: str = ""  # such as "bot" or "sitting out"
    next_bet: int = 0  # placed for the coming round
    next_side_bets: tuple[FeltSideBet, ...] = ()
    turn: bool = False
    hands: list[FeltHand] = field(default_factory=list)
    insurance: int = 0
    net: int | None = None  # once the round is over
    reaction: str = ""

    @property
    def boxes(self) -> list[list[FeltHand]]:
        """The hands, spot by spot."""
        return [list(hands) for _, hands in groupby(self.hands, lambda hand: hand.spot)]

    @property
    def has_boxes(self) -> bool:
        """Whether there is more to draw than one spot's hands."""
        return bool(self.hands and (self.hands[-1].spot or self.hands[0].side_bets))

    def __hash__(self) -> int:
        """For `include_cached`, which is given a seat only when nothing more will change it."""
        return hash((self.name, self.note, self.next_bet, *(spot.total for spot in self.hands)))


@dataclass
class Felt:
    """With no arguments, a bare felt for one player."""

    dealer: FeltHand = field(default_factory=FeltHand)
    seats: list[FeltSeat] = field(default_factory=lambda: [FeltSeat(mine=True)])
    refilled: bool = False
    peeked: bool = False  # just now, and found no blackjack
    lost_insurance: int = 0  # the viewer's, to that peek
    settled: bool = False
    result: str = ""  # the viewer's, once the round is over
    other_bets: str = ""  # the part of the result that the hands do not show
    net: int = 0
    side_bets: str = ""  # how the viewer's went, until they play on
    side_win: int = 0  # what those came to, if it is a gain
    no_insurance: str = ""  # why the viewer was not offered any, until they play on
    moving: bool = False  # whether the last step is new to the viewer
    beats: int = 0

    @property
    def mine(self) -> FeltSeat:
        """The viewer's seat, which for a watcher is empty."""
        return next((seat for seat in self.seats if seat.mine), None) or FeltSeat()

    @property
    def shared(self) -> bool:
        return any(seat.name or seat.vacant for seat in self.seats)

    @property
    def hands(self) -> list[FeltHand]:
        return self.mine.hands

    @property
    def insured_for(self) -> int:
        """The viewer's insurance, be it standing or just lost."""
        return self.mine.insurance or self.lost_insurance

    @property
    def blackjack(self) -> bool:
        return any(spot.outcome is Outcome.BLACKJACK for spot in self.hands)

    def hide_totals(self) -> None:
        """As in a casino, where players add up their own cards."""
        for spot in (self.dealer, *(spot for seat in self.seats for spot in seat.hands)):
            spot.total = ""
            for placed in spot.cards:
                placed.total = ""


def stack_of(cents: int) -> list[int]:
    """The chips that make up an amount, largest at the bottom."""
    left, stack = cents // 100, []
    for chip in reversed(DENOMINATIONS):
        count, left = divmod(left, chip)
        stack += [chip] * min(count, _TALLEST_STACK)
    return stack[:_TALLEST_STACK]


def rack_for(stakes: Stakes) -> tuple[int, ...]:
    """The chips to bet with: the largest that fits the minimum bet, and the next ones up."""
    lowest = max(chip for chip in DENOMINATIONS if dollars(chip) <= stakes.min_bet)
    rack = [chip for chip in DENOMINATIONS if chip >= lowest and dollars(chip) <= stakes.max_bet]
    return tuple(rack[:_RACK_SIZE])
