"""manage.py simulate: what a bet ramp wins and risks, for each game in a JSON Lines file."""

import re
import secrets
from typing import Any

from tqdm import tqdm

from tables.coach.guide import TOP_INDICES
from tables.engine import Malformed, Table, dollars, parse_money
from tables.engine.errors import prefix_errors, quoted
from tables.engine.table import MAX_BANKROLL
from tables.management.jsonlines import JsonLinesCommand
from tables.management.questions import table_of
from tables.simulator import Forecast, Game, Ramp, best_ramp, simulate
from tables.simulator.game import require_whole
from tables.simulator.ramp import MOST_COUNT
from tables.simulator.running import MOST_ROUNDS

USUAL_ROUNDS = 100_000_000
USUAL_BANKROLL = dollars(10_000)
_MOST_BANKROLL = dollars(1_000_000_000)
_EXAMPLE = '{"0": 10, "2": 40, "4": 80}'


class Command(JsonLinesCommand):
    help = (
        "Simulate a counter for each line, such as "
        f'{{"table": "vegas", "ramp": {_EXAMPLE}, "rounds": {USUAL_ROUNDS}}}. '
        f'"ramp": "best" takes "min_bet" and "max_bet". The limit is {MOST_ROUNDS:,} rounds a line.'
    )
    keys = (
        *("table", "rules", "indices", "others", "two_hands_from"),
        *("ramp", "min_bet", "max_bet", "bankroll", "rounds", "seed"),
    )

    def answer(self, question: dict[str, Any]) -> dict[str, Any]:
        given = {key: value for key, value in question.items() if value is not None}
        table = table_of(given)
        game = Game(
            table.rules,
            _number(given.get("indices", TOP_INDICES)),
            _number(given.get("others", 0)),
            _number(given.get("two_hands_from")),
        )
        bankroll = _cents("bankroll", given.get("bankroll", USUAL_BANKROLL // 100), _MOST_BANKROLL)
        bets, (least, most) = _bets(given), _limits(given, table)
        rounds = _number(given.get("rounds", USUAL_ROUNDS))
        require_whole("rounds", rounds, 1, MOST_ROUNDS)
        # Small enough for every JSON reader to keep whole.
        seed = _number(given.get("seed", secrets.randbits(48)))

        with tqdm(total=rounds, unit=" rounds", unit_scale=True, leave=False, disable=None) as bar:
            tally = simulate(game, rounds, seed=seed, on_progress=bar.update)
        if bets is None:
            sit_out, least = not least, least or dollars(1)
            best = best_ramp(
                tally, least, most, sit_out=sit_out, two_hands_from=game.two_hands_from
            )
            bets = dict(best.steps)
        forecast = Forecast.of(tally, Ramp.of(bets))
        return {
            "win": forecast.win / 100,
            "win_error": forecast.win_error / 100,
            "sd": forecast.sd / 100,
            "n0": forecast.n0,
            "score": forecast.score,
            "ruin": forecast.ruin(bankroll),
            "ramp": {str(count): bet // 100 for count, bet in sorted(bets.items())},
            "counts": [row._asdict() for row in tally.counts],
            "rounds": rounds,
            "seed": seed,
        }


def _bets(given: dict[str, Any]) -> dict[int, int] | None:
    """Cents by true count, or None if the best ramp is asked for."""
    ramp = given.get("ramp")
    if isinstance(ramp, str) and ramp.strip().lower() == "best":
        return None
    if not (isinstance(ramp, dict) and ramp):
        raise Malformed(f'"ramp" must be "best", or bets by true count, such as {_EXAMPLE}.')
    if given.keys() & {"min_bet", "max_bet"}:
        raise Malformed('"min_bet" and "max_bet" go only with "ramp": "best".')
    bets = {}
    for key, bet in ramp.items():
        count = _number(key)
        if type(count) is not int or abs(count) > MOST_COUNT:
            raise Malformed(
                f'{quoted(key)} in "ramp" is not a true count. '
                f"Use a whole number from -{MOST_COUNT} to {MOST_COUNT}."
            )
        if count in bets:
            raise Malformed(f'"ramp" has two bets for a true count of {count}.')
        bets[count] = _bet(f"ramp at {count}", bet)
    return bets


def _limits(given: dict[str, Any], table: Table) -> tuple[int, int]:
    least = _bet("min_bet", given.get("min_bet", table.stakes.min_bet // 100))
    most = _bet("max_bet", given.get("max_bet", table.stakes.max_bet // 100))
    if most < max(least, dollars(1)):
        raise Malformed(f'"max_bet" is {most // 100}. It must be at least 1, and "min_bet".')
    return least, most


def _bet(name: str, amount: Any) -> int:
    if (cents := _cents(name, amount, MAX_BANKROLL)) % 100:
        raise Malformed(f'"{name}" must be whole dollars, not {quoted(amount)}.')
    return cents


def _cents(name: str, amount: Any, most: int) -> int:
    with prefix_errors(f'"{name}"'):
        cents = parse_money(str(amount))
    if cents > most:
        raise Malformed(f'"{name}" is over the limit of {most // 100:,}.')
    return cents


def _number(given: Any) -> Any:
    """ "+2" and "1,000" are whole numbers too. Anything else is left for a check to refuse."""
    if isinstance(given, str):
        text = given.strip().replace("−", "-")
        if re.fullmatch(r"[+-]?([0-9]{1,20}|[0-9]{1,3}(,[0-9]{3}){1,6})", text):
            return int(text.replace(",", ""))
    return given
