"""The circles in which the next bets are made, and the side bets' pay tables."""

from collections.abc import Collection, Mapping
from typing import NamedTuple
from urllib.parse import urlencode

from tables.coach.side_bets import full_shoe_value, side_bet_value
from tables.engine import Bet, Malformed, PlayerSeat, SideBet, parse_money
from tables.engine.side_bets import MAX_SIDE_BET
from tables.felt.pieces import SIDE_BET_RACK, rack_for
from tables.play.circles import MIDDLE, field_of, places_for


class Circle(NamedTuple):
    """A place for chips: a hand's bet, or one of its side bets."""

    place: str
    side_bet: SideBet | None
    typed: str  # in dollars, or whatever the player wrote
    is_offer: bool = True  # so the first chip replaces it

    @property
    def field(self) -> str:
        return field_of(self.place, self.side_bet)

    @property
    def pay_table(self) -> str:
        return field_of(MIDDLE, self.side_bet)

    @property
    def name(self) -> str:
        if self.side_bet and self.place != MIDDLE:
            return f"{self.side_bet.label} on the {self.place}"
        return self.side_bet.label if self.side_bet else f"{self.place.capitalize()} circle"

    @property
    def cents(self) -> int:
        try:
            return parse_money(self.typed)
        except Malformed:
            return 0


class PayTable(NamedTuple):
    side_bet: SideBet
    value: float  # the average gain on a bet of 1
    is_for_cards_left: bool = False  # and not for a full shoe

    @property
    def field(self) -> str:
        return field_of(MIDDLE, self.side_bet)

    @property
    def cents_per_100(self) -> float:
        """What $100 of it costs on average, or gains."""
        return abs(self.value) * 100 * 100


class Betting(NamedTuple):
    """The next bets. With an empty rack they are fixed, and there is only Deal."""

    circles: tuple[Circle, ...]  # from left to right, each hand's before its side bets'
    chosen: str  # the field that chips go to
    chips: int  # in dollars, as are the limits
    max_bet: int
    rack: tuple[int, ...]
    pay_tables: tuple[PayTable, ...] = ()
    earlier: tuple[str, ...] = ()  # what Undo goes back through, without JavaScript
    label: str = "Deal"

    @property
    def is_fixed(self) -> bool:
        return not self.rack

    @property
    def is_offer(self) -> bool:
        return all(circle.is_offer for circle in self.circles)

    @property
    def has_outer_circles(self) -> bool:
        return self.circles[-1].place != MIDDLE

    @property
    def has_several_circles(self) -> bool:
        return len(self.circles) > 1

    @property
    def is_spread(self) -> bool:
        """Whether the outer circles are in use, or would leave the middle one too little room."""
        outer = [circle for circle in self.circles if circle.place != MIDDLE]
        in_use = any(circle.typed or circle.field == self.chosen for circle in outer)
        return bool(outer) and (in_use or bool(self.pay_tables) or self.max_bet >= 1000)

    @property
    def max_side_bet(self) -> int:
        return MAX_SIDE_BET // 100

    @property
    def side_rack(self) -> tuple[int, ...]:
        return SIDE_BET_RACK if self.pay_tables else ()

    @property
    def query(self) -> str:
        """For a link that fills in the same bets."""
        return urlencode({circle.field: circle.typed for circle in self.circles})


def betting_for(
    game: PlayerSeat, spots: int = 1, side_bets: Collection[str] = (), *, exact: bool = False
) -> Betting:
    """The last bets again, on up to `spots` circles and with the side bets that are turned on.

    `exact` values the side bets for the unseen cards, which only practice may be told.
    """
    table, places = game.table, places_for(min(spots, game.table.max_spots))
    kinds = [kind for kind in table.side_bets if kind in side_bets]
    offer = _offer(game, places, kinds)
    circles = []
    for place in places:
        bet = offer.get(place, Bet(0))
        circles.append(Circle(place, None, _in_dollars(bet.amount)))
        circles += [Circle(place, kind, _in_dollars(bet.side_bets.get(kind, 0))) for kind in kinds]
    return Betting(
        circles=tuple(circles),
        chosen=field_of(MIDDLE if MIDDLE in offer else next(iter(offer), MIDDLE)),
        chips=game.bankroll // 100,
        max_bet=table.stakes.max_bet // 100,
        rack=rack_for(table.stakes),
        pay_tables=tuple(_pay_table(game, kind, exact) for kind in kinds),
    )


def full_shoe_pay_table(side_bet: SideBet, decks: int) -> PayTable:
    return PayTable(side_bet, full_shoe_value(side_bet, decks))


def _pay_table(game: PlayerSeat, side_bet: SideBet, exact: bool) -> PayTable:
    if exact:
        return PayTable(side_bet, side_bet_value(side_bet, game.unseen_cards), True)
    return full_shoe_pay_table(side_bet, game.rules.decks)


def _offer(game: PlayerSeat, places: tuple[str, ...], kinds: list[SideBet]) -> Mapping[str, Bet]:
    """By place. The chips go to the hands first, from the left, and what is over to side bets."""
    least, left = game.table.stakes.min_bet, game.bankroll // 100 * 100
    last = [spot.placed for spot in game.round.spots] if game.round else [Bet(least)]
    hands = []
    for bet in last[: len(places)]:
        if (amount := min(bet.amount, left)) >= least:
            hands.append((bet, amount))
            left -= amount
    # A circle is known only if the bets came from this form.
    named = [bet.circle for bet, _ in hands]
    taken = named if len(hands) > 1 and set(named) <= set(places) else places_for(len(hands))
    offer = {}
    for place, (bet, amount) in zip(taken, hands, strict=True):
        side_bets = {}
        for kind in kinds:
            side_bets[kind] = min(bet.side_bets.get(kind, 0), amount, left)
            left -= side_bets[kind]
        offer[place] = Bet(amount, side_bets)
    return offer


def _in_dollars(cents: int) -> str:
    return str(cents // 100 or "")
