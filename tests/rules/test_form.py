import re
from dataclasses import replace
from pathlib import Path

import pytest

from tables.coach import shoe_edge
from tables.coach.shoe import full_shoe
from tables.engine import DOWNTOWN, TABLES, VEGAS, Rules
from tables.engine.rules import OPTIONS
from tables.engine.table import EUROPE
from tables.models import LiveTable, Match, SavedRules, Session
from tables.picker import rules_layout
from tables.picker.rules_form import CustomTableForm
from tables.strategy import waiting
from tables.web.limits import Limit
from tests.helpers import words
from tests.matches.test_making import FORM as MATCH
from tests.rules.helpers import filled

pytestmark = pytest.mark.django_db
DEPENDENT = {name: option for name, option in OPTIONS.items() if option.applies_when}


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_a_named_table_comes_through_the_form_unchanged(table):
    form = CustomTableForm(filled(table))
    assert form.is_valid()
    assert (form.table.rules, form.table.stakes) == (table.rules, table.stakes)


@pytest.mark.parametrize(("typed", "chosen"), [("4.5/6", "3/4"), ("70%", "0.7")])
def test_a_link_may_give_any_cut_card(client, typed, chosen):
    page = client.get("/rules/", filled(reshuffle_at=typed))
    assert f'<option value="{chosen}" selected>{chosen} of the cards' in page.text
    assert "from 1/2 to 7/8" in client.get("/rules/", filled(reshuffle_at="25%")).text


def test_every_conflict_is_reported_at_once(as_alice):
    wrong = {"no_hole_card": True, "decks": 9, "min_bet": 600, "bankroll": 20, "name": "x" * 41}
    text = words(as_alice.post("/sit/", filled(based_on="", **wrong)))
    for cause in ("cannot peek", "9 is not one", "cannot be below", "must cover", "at most 40"):
        assert cause in text
    assert not Session.objects.exists()


def test_a_hidden_rule_is_off_whatever_it_was_left_at():
    form = CustomTableForm(filled(no_hole_card=True, max_hands=1, hit_split_aces=True))
    assert form.is_valid()
    assert form.rules == Rules(
        no_hole_card=True, dealer_peeks=False, max_hands=1, double_after_split=False
    )


def test_the_stylesheet_can_hide_each_rule_that_may_not_apply():
    sheet = (Path(__file__).parents[2] / "static/picker/rules_form.css").read_text()
    line = r'hides~="(\w+)"\]:checked, \[data-off-hides~="\1".* \[data-rule="\1"\]'
    assert set(re.findall(line, sheet)) == set(DEPENDENT)


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("double_after_split", {"double": "none"}),
        ("resplit_aces", {"max_hands": 2}),
        ("hit_split_aces", {"max_hands": 1}),
        ("no_surrender_against_ace", {"surrender": False}),
    ],
)
def test_a_rule_that_does_not_apply_changes_no_odds(name, changes):
    off, on = (Rules(decks=1, **changes, **{name: value}) for value in (False, True))
    assert not OPTIONS[name].applies(vars(on))
    assert shoe_edge(on, full_shoe(1)) == pytest.approx(shoe_edge(off, full_shoe(1)), abs=1e-12)


def test_the_costs_add_up_to_the_change_in_the_edge(rf):
    rules = replace(EUROPE.rules, blackjack_pays="6:5", hit_split_aces=True, reshuffle_at="0")
    pricing = rules_layout.price(rf.get("/"), VEGAS.rules, rules)
    assert pricing.house_edge == pytest.approx(-shoe_edge(rules, full_shoe(6)))
    assert pricing.starting_edge + sum(pricing.costs.values()) == pytest.approx(pricing.house_edge)
    assert set(pricing.costs) == {
        *("blackjack_pays", "no_hole_card", "double", "max_hands", "hit_split_aces", "surrender")
    }
    assert pricing.costs["blackjack_pays"] == pytest.approx(0.0136, abs=1e-4)
    assert pricing.costs["no_hole_card"] == pytest.approx(0.0011, abs=1e-4)
    assert pricing.costs["hit_split_aces"] < 0


@pytest.mark.parametrize("rule", ["no_hole_card", "dealer_peeks"])
def test_what_early_surrender_saves_is_credited_to_surrender(rf, rule):
    rules = Rules(**{"dealer_peeks": False, rule: rule == "no_hole_card"})
    pricing = rules_layout.price(rf.get("/"), VEGAS.rules, rules)
    assert pricing.costs == pytest.approx({rule: 0.0011, "surrender": -0.0056}, abs=2e-4)
    assert pricing.starting_edge + sum(pricing.costs.values()) == pytest.approx(pricing.house_edge)


def test_only_a_new_edge_counts_against_the_limit_and_the_form_outlasts_it(client, monkeypatch):
    monkeypatch.setitem(waiting.LIMITS, "edge", Limit("house edges", 1, 10**9))
    for _ in range(2):
        assert "House edge 0.35%" in words(client.get("/rules/form/", filled(decks=8)))
    refused = words(client.get("/rules/form/", filled(decks=7)))
    assert "Too many rule sets" in refused
    assert "Blackjack pays" in refused


@pytest.mark.parametrize("address", ["/rules/", "/matches/new/", "/live/new/"])
def test_without_javascript_the_forms_own_buttons_only_draw_it_again(as_alice, address):
    form = MATCH | filled(min_bet="25", name="Mine", clock=20)
    page = as_alice.post(address, form | {"start_from": "downtown"})
    assert page.context["form"].custom.rules == DOWNTOWN.rules
    assert 'value="25"' in page.text
    assert "errorlist" not in page.text
    page = as_alice.post(address, form | {"blackjack_pays": "6:5", "preview": "1"})
    assert "costs 1.36%" in words(page)
    assert not any(model.objects.exists() for model in (SavedRules, Match, LiveTable))


def test_the_chart_hands_its_rules_to_the_form(client):
    page = client.get("/rules/?table=custom&based_on=downtown&decks=2&dealer_peeks=on")
    assert page.context["form"].custom.rules == replace(
        DOWNTOWN.rules, dealer_hits_soft_17=False, double_after_split=False, insurance=False
    )


def test_a_visitor_who_becomes_a_guest_keeps_what_they_entered(client):
    page = client.post("/rules/", filled(decks=2, min_bet="25", action="guest"), follow=True)
    table = page.context["form"].table
    assert (table.rules, table.stakes.min_bet) == (Rules(decks=2), 2500)
    assert "Sit down" in words(page)
