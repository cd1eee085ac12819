import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.engine.helpers import REFERENCE


def chart(*args):
    out = StringIO()
    call_command("chart", *args, stdout=out)
    return out.getvalue()


def test_json_has_the_shape_of_the_reference():
    expected = json.loads((REFERENCE / "charts.json").read_text("utf-8"))["downtown"]
    expected["player_edge"] = pytest.approx(expected["player_edge"], abs=1e-4)
    assert json.loads(chart("downtown", "--json")) == expected


def test_the_printed_chart_lines_up_under_the_upcards():
    lines = chart("Vegas").splitlines()
    assert lines[0] == "Vegas: the player's edge is -0.330% with best play."
    assert "Hard  2  3  4  5  6  7  8  9  T  A" in lines
    assert "  16  S  S  S  S  S  H  H  R  R  R" in lines
    assert " 9,9  P  P  P  P  P  S  P  P  S  S" in lines


@pytest.mark.parametrize(
    "rules", [["charlie=5", "surrender=off"], ['{"charlie": 5, "surrender": false}']]
)
def test_custom_rules_are_said_back_with_the_long_hands_that_a_charlie_changes(rules):
    lines = chart("vegas", "--rules", *rules).splitlines()
    assert "  16  S  S  S  S  S  H  H  H  H  H" in lines
    assert "Charlie: 5 cards without a bust win, unless the dealer has blackjack" in lines
    assert any(line.startswith("With 4 cards: hard 12 against 4–6;") for line in lines)


@pytest.mark.parametrize(
    ("rule", "why"), [("deck=2", "no rule called"), ("decks", "has no value"), ("{", "not JSON")]
)
def test_a_bad_rule_is_named(rule, why):
    with pytest.raises(CommandError, match=why):
        chart("vegas", "--rules", rule)


def test_an_unknown_table_lists_the_known_ones():
    with pytest.raises(CommandError, match="Choose from vegas"):
        chart("reno")
