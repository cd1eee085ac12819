"""A table is a set of rules with stakes. The named ones are listed here."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from .errors import IllegalBet, Malformed, quoted
from .money import dollars, format_money
from .rules import Rules

MAX_BANKROLL = dollars(1_000_000)
FLAT_BET = dollars(10)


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
