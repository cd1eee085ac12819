from dataclasses import replace

import pytest

from tables.engine import DOWNTOWN, TABLES, VEGAS, Stakes, dollars
from tables.models import Player
from tables.planner.services import ramps
from tables.simulator import Ramp
from tests.engine.helpers import with_rules
from tests.helpers import make_player, run_tasks
from tests.planner.helpers import PLANNER, SMALL_RAMP, FormOf, planned, save_ramp
from tests.rules.helpers import save

TYPED = {"at_0": "5", "at_1": " $10", "at_2": "15.00", "at_3": "25", "at_4": "50", "at_5": "1,000"}
BACKWARDS = {"at_0": "500", "at_5": "15"}


def has_passed(client):
    standings = client.get("/train/").context["progress"].standings
    return next(it.is_passed for it in standings if it.step.title == "Your bet ramp")


def test_a_ramp_is_saved_for_its_game_as_people_type_it_and_can_be_forgotten(as_alice, alice):
    as_alice.post(PLANNER, TYPED | {"table": "downtown", "bankroll": "2500"})
    alice.refresh_from_db()
    bets = dict(enumerate(map(dollars, (5, 10, 15, 25, 50, 1000))))
    assert alice.ramp_for(DOWNTOWN.rules) == Ramp.of(bets)
    assert alice.ramp_for(VEGAS.rules) is None
    (link,) = as_alice.get(PLANNER).context["saved_links"]
    plan = as_alice.get(link.url).context["plan"]
    assert (link.name, plan.ramp, plan.bankroll) == ("Downtown", Ramp.of(bets), dollars(2500))
    as_alice.post(PLANNER, {"table": "downtown", "forget": "1"})
    alice.refresh_from_db()
    assert alice.ramp_for(DOWNTOWN.rules) is None


@pytest.mark.parametrize(
    ("change", "name"),
    [
        ({"reshuffle_at": "5/6"}, "Vegas, 5/6 dealt"),
        ({"decks": 4, "reshuffle_at": "2/3"}, "Custom: Four decks, shuffled once 2/3 is dealt"),
    ],
)
def test_a_game_that_is_no_table_is_named_and_found_again(as_alice, alice, change, name):
    save_ramp(alice, table := with_rules(VEGAS, **change))
    (link,) = as_alice.get(PLANNER).context["saved_links"]
    plan = as_alice.get(link.url).context["plan"]
    assert (link.name, plan.game.rules, plan.ramp) == (name, table.rules, SMALL_RAMP)


def test_a_guests_ramps_join_the_account_whose_own_come_first(alice):
    guest = make_player("guest")
    save_ramp(alice, VEGAS)
    for table in (VEGAS, DOWNTOWN):
        save_ramp(guest, table, flat := Ramp.of({0: 700}))
    ramps.move_ramps(guest, alice)
    alice.refresh_from_db()
    assert (alice.ramp_for(VEGAS.rules), alice.ramp_for(DOWNTOWN.rules)) == (SMALL_RAMP, flat)


def test_a_visitor_who_saves_becomes_a_guest_with_the_ramp_that_was_on_the_page(client):
    page = planned(client)
    client.post(PLANNER, FormOf(page).fields | {"save": "1"})
    assert Player.objects.get(is_guest=True).ramp_for(VEGAS.rules) == page.context["outlook"].ramp


def test_there_is_no_best_ramp_to_save_before_the_first_figures(as_alice):
    sent = FormOf(as_alice.get(PLANNER)).fields
    assert "Nothing was saved" in as_alice.post(PLANNER, sent, follow=True).text


def test_a_ramp_for_every_game_serves_those_with_none_of_their_own(as_alice, alice):
    Player.objects.update(ramp=[dollars(bet) for bet in (5, 10, 20, 30, 40, 50)])
    alice.refresh_from_db()
    save_ramp(alice, DOWNTOWN, flat := Ramp.of({0: 700}))
    assert (alice.ramp_for(VEGAS.rules), alice.ramp_for(DOWNTOWN.rules)) == (SMALL_RAMP, flat)
    save(as_alice, "Local", min_bet="15")
    plan = as_alice.get(PLANNER, {"table": alice.saved_rules.get().choice}).context["plan"]
    assert [plan.ramp.step_at(count) // 100 for count in (-5, 1, 2, 9)] == [15, 15, 20, 50]
    as_alice.post(PLANNER, {"forget": "general"})
    alice.refresh_from_db()
    assert (alice.ramp_for(VEGAS.rules), alice.ramp_for(DOWNTOWN.rules)) == (None, flat)


def test_the_training_step_passes_only_on_a_ramp_that_wins(as_alice):
    planned(as_alice)
    assert "does not win" in as_alice.post(PLANNER, BACKWARDS, follow=True).text
    assert not has_passed(as_alice)
    as_alice.post(PLANNER, TYPED)
    assert has_passed(as_alice)


def test_a_ramp_saved_before_its_figures_is_judged_when_they_come(as_alice):
    as_alice.post(PLANNER, TYPED)
    assert not has_passed(as_alice)
    run_tasks()
    assert has_passed(as_alice)


@pytest.mark.parametrize(("bets", "wins"), [((5, 25, 50, 75, 99, 99), True), ((500,) * 6, False)])
def test_a_ramp_for_every_game_is_judged_at_vegas(as_alice, bets, wins):
    Player.objects.update(ramp=list(map(dollars, bets)))
    assert has_passed(as_alice)
    run_tasks()
    assert has_passed(as_alice) == wins


def test_the_ramps_have_a_limit_and_replacing_one_is_still_allowed(as_alice, alice, monkeypatch):
    monkeypatch.setattr(ramps, "MOST_RAMPS", 1)
    save_ramp(alice, VEGAS)
    refused = as_alice.post(PLANNER, TYPED | {"table": "downtown"}, follow=True)
    assert "Forget one first" in refused.text
    assert FormOf(refused).fields["at_5"] == "1000"
    assert "is saved" in as_alice.post(PLANNER, TYPED, follow=True).text


@pytest.mark.parametrize("change", [{}, {"reshuffle_at": "5/6"}, {"at_5": "900"}])
def test_save_and_practise_leads_to_a_table_that_takes_this_very_ramp(as_alice, change):
    sent = {"table": "downtown", "at_0": "0", "at_1": "25", "two_hands_from": "2"} | change
    page = as_alice.post(PLANNER, sent | {"practise": "1"}, follow=True)
    plan = as_alice.get(PLANNER, sent).context["plan"]
    assert page.context["offer"].ramp == plan.ramp
    assert page.context["form"].shown_table.rules == plan.game.rules
    assert "/train/casino/" in as_alice.post("/train/casino/", FormOf(page).fields).url


@pytest.mark.parametrize(
    ("table", "count", "bankroll", "bets"),
    [
        ("vegas", -7, 1000, []),
        ("vegas", 0, 1000, [8]),
        ("vegas", 2, 1000, [20, 20]),
        ("classic", 2, 1000, [20]),
        ("vegas", 9, 1000, [45, 45]),
        ("vegas", 9, 89, [45]),
        ("vegas", 9, 27.5, [27]),
    ],
)
def test_a_ramp_gives_way_to_the_table_and_the_bankroll(table, count, bankroll, bets):
    table = replace(TABLES[table], stakes=Stakes(dollars(1000), dollars(8), dollars(45)))
    ramp = Ramp.of({-1: 0, 0: 500, 2: 2000, 4: 5000}, two_hands_from=2)
    assert ramp.bets_at(count, table, int(bankroll * 100)) == tuple(map(dollars, bets))
