"""What lies on the felt. Nothing here holds a card that is face down."""

from dataclasses import dataclass, field

from tables.engine import Card, Hand, Outcome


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


@dataclass
class Spot:
    """The place of one hand."""

    cards: list[Placed] = field(default_factory=list)
    bet: int = 0
    doubled: bool = False
    from_split: bool = False
    active: bool = False
    outcome: Outcome | None = None
    outcome_label: str = ""
    net: int = 0
    total: str = ""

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
    turn: bool = False
    hands: list[Spot] = field(default_factory=list)
    insurance: int = 0
    net: int | None = None  # once the round is over
    reaction: str = ""

    def __hash__(self) -> int:
        """For `include_cached`, which is given a seat only when nothing more will change it."""
        return hash((self.name, self.note, self.next_bet, *(spot.total for spot in self.hands)))


@dataclass
class Felt:
    """With no arguments, a bare felt for one player."""

    dealer: Spot = field(default_factory=Spot)
    seats: list[FeltSeat] = field(default_factory=lambda: [FeltSeat(mine=True)])
    refilled: bool = False
    peeked: bool = False  # just now, and found no blackjack
    lost_insurance: int = 0  # the viewer's, to that peek
    settled: bool = False
    result: str = ""  # the viewer's, once the round is over
    net: int = 0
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
    def hands(self) -> list[Spot]:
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
