"""A plan: a game, the player's terms and a ramp. Its address holds all of it."""

from dataclasses import dataclass
from fractions import Fraction
from urllib.parse import urlencode

from tables.coach.counting import signed_count
from tables.coach.guide import TOP_INDICES
from tables.engine import Rules, Table
from tables.engine.rules import CONTINUOUS
from tables.models import CUSTOM
from tables.simulator import Game, Ramp, Tally, best_ramp
from tables.simulator.optimum import RAMP_COUNTS
from tables.strategy.links import custom_query, url_with

BET_FIELDS = {f"at_{count}": count for count in RAMP_COUNTS}
BEST = "best"
USUAL_TERMS = {
    "bankroll": "10000",
    "pace": "100",
    "others": "0",
    "indices": str(TOP_INDICES),
    "two_hands_from": "",
    "sit_out": "",
    "hours": "20",
    "risk": "5",
}


@dataclass(frozen=True, kw_only=True)
class Plan:
    choice: str  # a table's slug, the choice of saved rules, or "custom"
    table: Table  # as it was chosen. The game may have another cut card.
    game: Game
    bankroll: int
    min_bet: int
    max_bet: int
    pace: int  # rounds an hour
    sit_out: bool  # whether the best ramp may
    hours: float
    risk: float  # in percent
    ramp: Ramp | None  # None for the best one

    def best_ramp(self, tally: Tally) -> Ramp:
        return best_ramp(
            tally,
            self.min_bet,
            self.max_bet,
            sit_out=self.sit_out,
            two_hands_from=self.game.two_hands_from,
        )

    @property
    def name(self) -> str:
        return game_name(self.table, self.game.rules)

    @property
    def terms(self) -> dict[str, str]:
        game = self.game
        return {
            "bankroll": str(self.bankroll // 100),
            "min_bet": str(self.min_bet // 100),
            "max_bet": str(self.max_bet // 100),
            "pace": str(self.pace),
            "others": str(game.others),
            "indices": str(game.indices),
            "two_hands_from": "" if game.two_hands_from is None else str(game.two_hands_from),
            "sit_out": "on" if self.sit_out else "",
            "hours": f"{self.hours:g}",
            "risk": f"{self.risk:g}",
        }

    @property
    def query(self) -> dict[str, str]:
        usual = usual_terms(self.table)
        terms = {name: value for name, value in self.terms.items() if value != usual[name]}
        bets = bets_query(self.ramp) if self.ramp else {"ramp": BEST}
        return game_query(self.choice, self.table, self.game.rules) | terms | bets

    @property
    def encoded(self) -> str:
        return urlencode(self.query, safe=":/")

    def url(self, versus: str = "") -> str:
        return url_with("ramp", self.query | {"versus": versus})


def usual_terms(table: Table) -> dict[str, str]:
    return USUAL_TERMS | {
        "min_bet": str(table.stakes.min_bet // 100),
        "max_bet": str(table.stakes.max_bet // 100),
        "reshuffle_at": table.rules.reshuffle_at,
    }


def game_query(choice: str, table: Table, rules: Rules) -> dict[str, str]:
    query = custom_query(rules) if choice == CUSTOM else {"table": choice}
    is_usual = rules.reshuffle_at == table.rules.reshuffle_at
    return query if is_usual else query | {"reshuffle_at": rules.reshuffle_at}


def bets_query(ramp: Ramp) -> dict[str, str]:
    return {f"at_{count}": str(bet // 100) for count, bet in ramp.steps}


def bets_in_full(ramp: Ramp | None) -> dict[str, str]:
    return {
        name: str(ramp.step_at(count) // 100) if ramp else "" for name, count in BET_FIELDS.items()
    }


def game_name(table: Table, rules: Rules) -> str:
    if rules.reshuffle_at == table.rules.reshuffle_at:
        return table.name
    if rules.reshuffle_at == CONTINUOUS:
        return f"{table.name}, with a continuous shuffler"
    return f"{table.name}, {rules.reshuffle_at} dealt"


def cut_label(share: str, decks: int) -> str:
    if share == CONTINUOUS:
        return "Every round"
    return f"{float(decks * Fraction(share)):.3g} decks" if decks > 2 else f"{share} of the cards"


def count_label(count: int, counts: range = RAMP_COUNTS) -> str:
    return signed_count(count) + {counts[0]: " or less", counts[-1]: " or more"}.get(count, "")
