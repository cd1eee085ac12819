import json
import math
from contextlib import suppress
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.engine.helpers import reference

QUICK = {"table": "vegas", "ramp": {"0": 10, "2": 40}, "indices": 0, "rounds": 100_000, "seed": 1}


@pytest.fixture
def ask(tmp_path):
    def answer(question):
        path, out = tmp_path / "games.jsonl", StringIO()
        path.write_text(json.dumps(question))
        with suppress(CommandError):
            call_command("simulate", str(path), stdout=out)
        return json.loads(out.getvalue())

    return answer


@pytest.mark.parametrize("line", reference("simulations.jsonl"), ids=range(4))
def test_the_reference_games(ask, line):
    answer, expected = ask(line | {"rounds": 20_000_000, "seed": 1}), line["expect"]
    error = math.hypot(answer["win_error"], expected["win_error"])
    assert answer["win"] == pytest.approx(expected["win"], abs=4 * error)
    assert answer["sd"] == pytest.approx(expected["sd"], rel=0.005)
    assert answer["ramp"] == line["ramp"]
    by_count = {row["count"]: row for row in answer["counts"]}
    for row in expected["counts"]:
        assert by_count[row["count"]]["share"] == pytest.approx(row["share"], abs=0.001)
        assert by_count[row["count"]]["square"] == pytest.approx(row["square"], rel=0.02)


def test_numbers_are_read_as_people_write_them(ask):
    typed = {"ramp": {"+2": "$40", " 0": 10.0}, "rounds": 1e5, "seed": "1", "bankroll": "10,000"}
    assert ask(QUICK | typed | {"others": None}) == ask(QUICK)


def test_a_run_with_no_seed_says_how_to_repeat_it(ask):
    answer = ask(QUICK | {"seed": None})
    assert ask(QUICK | {"seed": answer["seed"]}) == answer


@pytest.mark.parametrize("least", [15, 0])
def test_the_best_ramp_keeps_to_its_limits_and_can_be_sent_back(ask, least):
    game = QUICK | {"rounds": 5_000_000}
    best = ask(game | {"ramp": "best", "min_bet": least, "max_bet": 180})
    bets = list(best["ramp"].values())
    assert bets == sorted(bets)
    assert least == bets[0] < bets[-1] <= 180
    assert ask(game | {"ramp": best["ramp"]}) == best
    assert best["score"] > ask(game | {"ramp": {"0": 15, "2": 60, "4": 180}})["score"] > 0


def test_a_losing_ramp_has_no_n0(ask):
    answer = ask(QUICK | {"ramp": {"-1": 500, "0": 5}})
    assert (answer["n0"], answer["score"], answer["ruin"]) == (None, 0, 1)


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"rounds": 10**10 + 1}, "to 10,000,000,000"),
        ({"rounds": "many"}, '"rounds" must be a whole number'),
        ({"seed": -1}, '"seed" must be'),
        ({"indices": True}, '"indices" must be'),
        ({"others": 4, "two_hands_from": 2}, "need 6 seats"),
        ({"others": 2, "rules": {"decks": 1}}, "a table has 2"),
        ({"ramp": None}, '"ramp" must be "best"'),
        ({"ramp": {}}, '"ramp" must be "best"'),
        ({"ramp": {"1.5": 10}}, "not a true count"),
        ({"ramp": {"2": 10, "+2": 20}}, "two bets"),
        ({"ramp": {"0": -5}}, "cannot be negative"),
        ({"ramp": {"0": 7.5}}, "whole dollars"),
        ({"ramp": {"0": [5]}}, "not an amount"),
        ({"max_bet": 100}, "go only with"),
        ({"ramp": "best", "min_bet": 50, "max_bet": 25}, '"max_bet" is 25'),
        ({"round": 5}, 'Did you mean "rounds"'),
        ({"decks": 2}, 'belongs in "rules"'),
    ],
)
def test_a_bad_line_is_refused_with_its_cause(ask, change, why):
    assert why in ask(QUICK | change)["error"]
