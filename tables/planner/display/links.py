"""The ways from a plan to its practice, and from a saved ramp back to its plan."""

from typing import NamedTuple

from tables.engine import TABLES, Rules, Table, describe_rules
from tables.engine.table import MAX_BANKROLL
from tables.models import CUSTOM, TABLE_NAMES, Player
from tables.planner.plan import Plan, game_name, game_query
from tables.simulator import Ramp
from tables.strategy.links import url_with


class RampLink(NamedTuple):
    name: str
    url: str
    rules: Rules


def saved_ramp_links(player: Player) -> list[RampLink]:
    if not (ramps := player.saved_ramps):
        return []
    tables = {it.choice: it.to_table() for it in player.saved_rules.all()} | TABLES
    return [_link(saved.game.rules, tables) for saved in ramps]


def practice_url(plan: Plan, ramp: Ramp) -> str:
    """At the plan's table if that deals this game and takes these bets, or else a custom one."""
    table, rules = plan.table, plan.game.rules
    if plan.choice != CUSTOM and rules == table.rules and ramp.within(table.stakes) == ramp:
        return url_with("casino", {"table": plan.choice})
    bets = [plan.min_bet, plan.max_bet, *(bet for _, bet in ramp.steps if bet)]
    bankroll = min(max(plan.bankroll, max(bets)), MAX_BANKROLL)
    stakes = {"min_bet": min(bets), "max_bet": max(bets), "bankroll": bankroll}
    form = {name: str(value) for name, value in vars(rules).items() if value is not False}
    form |= {name: str(cents // 100) for name, cents in stakes.items()}
    return url_with("casino", {"table": CUSTOM} | form)


def _link(rules: Rules, tables: dict[str, Table]) -> RampLink:
    """Through a table with these rules, if there is one, or with these but for the cut card."""
    custom = Table(CUSTOM, TABLE_NAMES[CUSTOM], rules.for_odds())
    alike = [it for it in tables.items() if it[1].rules.for_odds() == rules.for_odds()]
    choice, table = min(alike, key=lambda it: it[1].rules != rules, default=(CUSTOM, custom))
    name = f"Custom: {describe_rules(rules)[0]}" if choice == CUSTOM else game_name(table, rules)
    return RampLink(name, url_with("ramp", game_query(choice, table, rules)), rules)
