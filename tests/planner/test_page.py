import doctest
import math
from pathlib import Path

import pytest

from tables import simulator
from tables.engine import DOWNTOWN, VEGAS, dollars
from tables.models import Simulation
from tables.simulator import Forecast, Ramp
from tests.helpers import HTMX, run_tasks, words
from tests.planner.helpers import PLANNER, FormOf, planned
from tests.rules.helpers import save

RAMP = {"at_0": "10", "at_2": "80", "at_4": "160"}


def edit(client, page, **changes):
    """As the page does when a field changes."""
    return client.get(PLANNER, FormOf(page).fields | changes, headers=HTMX)


def test_a_visitor_waits_for_a_task_and_then_has_the_best_ramp(client):
    waiting = client.get(PLANNER)
    assert 'id="poll"' in waiting.text
    assert Simulation.objects.get().rounds == 0
    assert run_tasks() == 1
    page = edit(client, waiting)
    outlook = page.context["outlook"]
    assert 'id="poll"' not in page.text
    assert "This ramp wins" in page.text
    assert outlook.ramp.step_at(-1) == dollars(5) < outlook.ramp.step_at(3)
    assert FormOf(page).fields["at_3"] == str(outlook.ramp.step_at(3) // 100)
    assert "plan-at_3-entry" in FormOf(page).swapped
    assert "Any hand against an ace: insure at +3 or more" in words(page)


def test_the_figures_are_the_simulators_by_the_hour(client):
    page = planned(client, **RAMP, pace=60, bankroll="$8,000", risk="10%")
    ramp = Ramp.of({0: 1000, 2: 8000, 4: 16000})
    forecast, outlook = (
        Forecast.of(Simulation.objects.get().to_tally(), ramp),
        page.context["outlook"],
    )
    assert outlook.win == pytest.approx(60 * forecast.win)
    assert sum(row.win for row in outlook.rows) == pytest.approx(outlook.win)
    assert outlook.swing == pytest.approx(math.sqrt(60) * forecast.sd, abs=50)
    assert f"Risk of ruin {forecast.ruin(dollars(8000)):.1%}" in words(page)
    assert 0.095 < forecast.ruin(outlook.bankroll_needed) <= 0.1
    assert f"Ending ahead {outlook.trip.ahead:.1%}" in words(page)
    assert outlook.trip.rounds == 1200


def test_editing_a_bet_needs_no_simulation_and_leaves_the_fields_alone(client):
    page = planned(client)
    edited = edit(client, page, at_1="0", at_2="")
    assert run_tasks() == 0
    assert edited.context["outlook"].ramp.step_at(2) == 0
    assert edited.context["outlook"].win != page.context["outlook"].win
    assert not [name for name in FormOf(edited).swapped if name.endswith("-entry")]
    assert edit(client, edited, ramp="best").context["outlook"] == page.context["outlook"]


def test_the_best_ramp_follows_the_limits_but_an_edited_one_stays(client):
    page = planned(client)
    assert edit(client, page, min_bet="25").context["outlook"].ramp.step_at(0) == dollars(25)
    assert edit(client, page, sit_out="on").context["outlook"].ramp.step_at(-2) == 0
    own = edit(client, edit(client, page, at_10="777"), min_bet="25")
    assert own.context["outlook"].ramp.step_at(-3) == dollars(5)
    assert "outside your least and largest" in own.text


def test_the_best_ramp_outlasts_a_slip_in_another_field(client):
    page = planned(client)
    slip = edit(client, page, bankroll="10,0")
    assert FormOf(slip).fields["at_3"] == FormOf(page).fields["at_3"]
    assert edit(client, slip, bankroll="10,000").context["plan"] == page.context["plan"]


def test_untouched_limits_follow_the_table(as_alice, alice):
    save(as_alice, "Local", min_bet="15", max_bet="300")
    choice, page = alice.saved_rules.get().choice, as_alice.get(PLANNER)
    plan = edit(as_alice, page, table=choice, max_bet="200").context["plan"]
    assert (plan.min_bet, plan.max_bet) == (dollars(15), dollars(200))
    assert edit(as_alice, page, table="downtown").context["plan"].game.rules == DOWNTOWN.rules


def test_custom_rules_start_from_the_game_that_was_shown(client):
    custom = edit(client, client.get(PLANNER, {"table": "downtown"}), table="custom")
    assert custom.context["plan"].game.rules == DOWNTOWN.rules
    assert "plan" in FormOf(custom).swapped
    assert edit(client, custom, decks="4").context["plan"].game.rules.decks == 4
    assert edit(client, custom, table="vegas").context["plan"].game.rules == VEGAS.rules


@pytest.mark.parametrize("table", ["downtown", "custom"])
def test_the_address_holds_the_whole_plan(client, table):
    terms = {"bankroll": "2,500", "min_bet": "15", "max_bet": "90", "pace": "70", "others": "2"}
    terms |= {"indices": "5", "two_hands_from": "2", "hours": "7.5", "risk": "2", "sit_out": "on"}
    page = client.get(PLANNER, {"table": table})
    edited = edit(client, page, **terms, **{"at_-1": "0", "at_1": "15"}, reshuffle_at="5/6")
    assert client.get(edited["HX-Replace-Url"]).context["plan"] == edited.context["plan"]
    assert edited.context["plan"].ramp == Ramp.of({0: 0, 1: 1500}, two_hands_from=2)


def test_without_javascript_a_button_redraws_the_plan(client):
    sent = FormOf(planned(client)).fields | {"max_bet": "50", "update": "1"}
    assert client.post(PLANNER, sent).url == f"{PLANNER}?table=vegas&max_bet=50&ramp=best"


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ({"at_0": "500", "at_5": "15"}, "This is a losing ramp"),
        ({"at_0": "0"}, "sits out every round"),
        ({"min_bet": "100", "max_bet": "100"}, "No ramp from $100 to $100 beats this game"),
        ({"table": "vegas", "reshuffle_at": "0"}, "No ramp beats this game"),
    ],
)
def test_a_ramp_that_does_not_win_is_called_so(client, query, said):
    assert said in planned(client, **query).text


@pytest.mark.parametrize(
    ("query", "why"),
    [
        ({"at_3": "7.50"}, "Use whole dollars"),
        ({"at_3": "x"}, "not an amount"),
        ({"bankroll": "0"}, "from $1"),
        ({"min_bet": "50", "max_bet": "25"}, "below the least bet"),
        ({"hours": "nan"}, "Use a number"),
        ({"pace": "9" * 50}, "Use a whole number"),
        ({"others": "4", "two_hands_from": "2"}, "need 6 seats"),
        ({"table": "classic", "two_hands_from": "2"}, "one hand"),
        ({"reshuffle_at": "9/10"}, "from 1/2 to 7/8"),
        ({"table": "mars"}, "no table called"),
        ({"table": "custom", "decks": "9"}, "Correct the rules"),
    ],
)
def test_bad_input_is_named_and_kept_and_nothing_is_simulated(client, query, why):
    page = client.get(PLANNER, query | {"at_5": "1,000"})
    assert why in page.text
    assert FormOf(page).fields["at_5"] == "1,000"
    assert not Simulation.objects.exists()


def test_two_games_stand_side_by_side_and_either_can_be_edited(client):
    page = planned(client, max_bet=100, versus="table=downtown")
    ours, theirs = (it.outlook for it in page.context["compared"])
    assert (theirs.plan.game.rules, theirs.plan.max_bet) == (DOWNTOWN.rules, dollars(100))
    assert f"SCORE {ours.forecast.score:.1f} {theirs.forecast.score:.1f}" in words(page)
    swapped = client.get(page.context["swap_url"])
    assert [it.outlook for it in swapped.context["compared"]] == [theirs, ours]
    assert "cannot be shown" in client.get(PLANNER, {"versus": "table=mars"}).text


def test_a_plan_can_be_kept_to_compare_changes_against(client):
    page = planned(client, **RAMP)
    changed = edit(client, edit(client, page, versus="this"), at_2="40")
    now, kept = (it.outlook for it in changed.context["compared"])
    assert kept == page.context["outlook"] != now


def test_the_manuals_python_runs_and_names_everything_public():
    manual = Path(__file__).parents[2] / "docs" / "planner.md"
    results = doctest.testfile(str(manual), module_relative=False, encoding="utf-8")
    assert results.attempted
    assert not results.failed
    assert all(name in manual.read_text("utf-8") for name in simulator.__all__)
