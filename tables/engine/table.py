"""A table is a set of rules with stakes. The named ones are listed here."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from .errors import IllegalBet, Malformed, prefix_errors, quoted
from .money import dollars, format_money
from .rules import Rules
from .side_bets import MAX_SIDE_BET, MIN_DECKS, MIN_SIDE_BET, SideBet
from .spot import Bet

MAX_BANKROLL = dollars(1_000_000)
FLAT_BET = dollars(10)
MAX_SPOTS = 3
_PLAIN_TABLES = ("classic", "home1", "home6")  # with one spot, and no side bets


def faults_in_stakes(amounts: Mapping[str, int]) -> Iterator[tuple[str, str]]:
    """Each amount that is wrong, and why. Some may be missing."""
    for name in ("min_bet", "max_bet"):
        if name in amounts and (amounts[name] % 100 or amounts[name] <= 0):
            yield name, "Limits are whole dollars, from $1 up."
    if (least := amounts.get("min_bet")) is not None:
        if amounts.get("max_bet", least) < least:
            yield "max_bet", "The maximum bet cannot be below the minimum bet."
        if amounts.get("bankroll", least) < least:
            yield "bankroll", "The bankroll must cover the minimum bet."
    for name, amount in amounts.items():
        if amount > MAX_BANKROLL:
            yield name, f"Bankroll and limits go up to {format_money(MAX_BANKROLL)}."


@dataclass(frozen=True)
class Stakes:
    """The starting bankroll and the limits, in cents."""

    bankroll: int = dollars(1000)
    min_bet: int = dollars(5)
    max_bet: int = dollars(500)

    def __post_init__(self) -> None:
        for _, fault in faults_in_stakes(vars(self)):
            raise Malformed(fault)

    def check_bet(self, bet: int, chips: int) -> None:
        if bet <= 0:
            raise IllegalBet(
                f"A bet must be more than zero. The minimum is {format_money(self.min_bet)}."
            )
        if bet % 100:
            raise IllegalBet("Bets are whole dollars, with no cents.")
        if bet < self.min_bet:
            raise IllegalBet(f"The minimum bet is {format_money(self.min_bet)}.")
        if bet > self.max_bet:
            raise IllegalBet(f"The maximum bet is {format_money(self.max_bet)}.")
        if bet > chips:
            raise IllegalBet(f"You have only {format_money(chips)} to bet.")


@dataclass(frozen=True)
class Table:
    slug: str
    name: str
    rules: Rules
    stakes: Stakes = field(default_factory=Stakes)

    @property
    def max_spots(self) -> int:
        """How many circles one player may bet on. Each needs the cards that a seat does."""
        return 1 if self.slug in _PLAIN_TABLES else min(MAX_SPOTS, self.rules.max_seats)

    @property
    def side_bets(self) -> tuple[SideBet, ...]:
        return () if self.slug in _PLAIN_TABLES or self.rules.decks < MIN_DECKS else tuple(SideBet)

    def check_bets(self, bets: Sequence[Bet], chips: int) -> None:
        """One player's bets for a round. Among several, a refusal names the spot."""
        if not bets:
            raise IllegalBet("Place a bet first.")
        if len(bets) > self.max_spots:
            most = "one hand" if self.max_spots == 1 else f"{self.max_spots} hands"
            raise IllegalBet(f"This table deals {most} at most to a player.")
        if len(bets) == 1 and not bets[0].side_bets:
            self.stakes.check_bet(bets[0].amount, chips)
            return
        total, left = sum(bet.total for bet in bets), chips
        for number, bet in enumerate(bets, start=1):
            name = f"{bet.circle.capitalize()} circle" if bet.circle else f"Spot {number}"
            with prefix_errors(name if len(bets) > 1 else ""):
                self._check_limits(bet)
                if (left := left - bet.total) < 0:
                    raise IllegalBet(
                        f"You are {format_money(total - chips)} short. Your bets come to "
                        f"{format_money(total)}, and you have {format_money(chips)}."
                    )

    def _check_limits(self, bet: Bet) -> None:
        if bet.side_bets and not self.side_bets:
            raise IllegalBet(
                "This table has no side bets."
                if self.slug in _PLAIN_TABLES
                else f"Side bets need {MIN_DECKS} decks or more."
            )
        if bet.side_bets and not bet.amount:
            raise IllegalBet("A side bet needs a bet on its hand.")
        self.stakes.check_bet(bet.amount, chips=bet.amount)
        most = min(bet.amount, MAX_SIDE_BET)
        for name, cents in bet.side_bets.items():
            label = SideBet.parse(name).label
            if cents % 100:
                raise IllegalBet(f"{label} takes whole dollars, with no cents.")
            if not MIN_SIDE_BET <= cents <= most:
                raise IllegalBet(
                    f"{label} takes {format_money(MIN_SIDE_BET)} to {format_money(most)} "
                    f"beside a bet of {format_money(bet.amount)}."
                )

    def with_flat_bets(self) -> "Table":
        """For a match: $10 a round, or the nearest bet that this table takes."""
        stakes = self.stakes
        bet = min(max(FLAT_BET, stakes.min_bet), stakes.max_bet, stakes.bankroll // 100 * 100)
        return replace(self, stakes=replace(stakes, min_bet=bet, max_bet=bet))


VEGAS = Table("vegas", "Vegas", Rules())
DOWNTOWN = Table(
    "downtown",
    "Downtown",
    Rules(decks=2, dealer_hits_soft_17=True, surrender=False, reshuffle_at="2/3"),
)

EUROPE = Table(
    "europe",
    "Europe",
    Rules(dealer_peeks=False, no_hole_card=True, double="9-11", max_hands=2, surrender=False),
)

# Classic and the home game differ from a casino on purpose.
_HOME = Rules(
    decks=1,
    dealer_peeks=False,
    equal_totals_push=True,
    max_hands=2,
    surrender=False,
    insurance=False,
    reshuffle_at="2/3",
)
CLASSIC = Table(
    "classic",
    "Classic",
    replace(_HOME, dealer_always_plays=True, double="none", double_after_split=False, max_hands=1),
)
HOME1 = Table("home1", "Home game, 1 deck", _HOME)
HOME6 = Table("home6", "Home game, 6 decks", replace(_HOME, decks=6))

TABLES = {table.slug: table for table in (VEGAS, DOWNTOWN, EUROPE, CLASSIC, HOME1, HOME6)}


def table_named(slug: str) -> Table:
    try:
        return TABLES[slug.strip().lower()]
    except KeyError:
        raise Malformed(
            f"There is no table called {quoted(slug)}. Choose from {', '.join(TABLES)}."
        ) from None
