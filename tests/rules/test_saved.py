from datetime import timedelta
from urllib.parse import urlencode

import pytest
from django.core.management import call_command
from django.utils import timezone

from tables.accounts.services.deletion import delete_account
from tables.engine import Rules
from tables.models import LiveTable, Match, Player, SavedRules
from tables.play.services import actions
from tables.play.services.seats import seat_of
from tables.rules import services
from tables.strategy.count_guides import store_guide
from tests.helpers import client_of, make_player, play_stacked, words
from tests.matches.test_making import FORM as MATCH
from tests.rules.helpers import filled, save

RULES = Rules(decks=1, max_hands=2)
MARKUP = '<b>"Pit" & 3'


@pytest.fixture
def saved(as_alice):
    save(as_alice, MARKUP, min_bet="10", bankroll="$2,000")
    return SavedRules.objects.get()


@pytest.fixture
def as_bob(alice):
    return client_of(make_player("Bob"))


def test_the_lobby_offers_them_and_the_session_is_unranked(alice, as_alice, saved):
    assert f'name="table" value="{saved.choice}"' in as_alice.get("/").text
    as_alice.post("/sit/", {"table": saved.choice})
    session = play_stacked(alice, "KS TD QH 7C", "stand").session
    assert session.to_table() == saved.to_table()
    assert (session.starting_bankroll, session.min_bet, session.ranked) == (200_000, 1000, False)


def test_history_keeps_the_name_and_rules_through_an_edit_and_a_deletion(alice, as_alice, saved):
    as_alice.post("/sit/", {"table": saved.choice})
    session = play_stacked(alice, "KS TD 6H 7C", "stand").session
    address = saved.get_absolute_url()
    assert as_alice.post(f"{address}edit/", filled(name="Reno", decks=8)).url == address
    assert SavedRules.objects.get().to_table().rules == Rules(decks=8)
    assert "Reno" in words(as_alice.get(address))
    as_alice.post(f"{address}delete/")
    assert seat_of(alice).game.rules == RULES
    for page in ("/", "/table/", "/history/", session.get_absolute_url(), "/train/mistakes/"):
        response = as_alice.get(page)
        assert MARKUP in words(response)
        assert MARKUP not in response.text


def test_a_link_lets_anyone_look_play_and_copy_but_not_change(client, as_bob, saved):
    address = saved.get_absolute_url()
    page = as_bob.get(address)
    as_bob.post("/rules/", page.context["copy"])
    assert SavedRules.objects.get(player__username="Bob").to_table() == saved.to_table()
    assert as_bob.post("/sit/", {"table": saved.choice}).url == "/table/"
    for change in ("edit", "delete"):
        assert as_bob.post(f"{address}{change}/", filled(name="Mine")).status_code == 404
    client.logout()
    page = client.get(address)
    assert "One deck" in words(page)
    assert "Alice" not in page.text
    assert MARKUP not in page.text


@pytest.mark.parametrize("route", ["/strategy/", "/odds/"])
def test_the_chart_and_the_calculator_take_them(as_alice, as_bob, saved, route):
    assert MARKUP in words(as_alice.get(route))
    page = as_bob.get(route, {"table": saved.choice, "hand": "T 6", "upcard": "T"})
    assert page.context["choice"].rules == RULES
    assert f"{MARKUP} (shared)" in words(page)


@pytest.mark.parametrize("kind", ["strategy", "index"])
def test_a_drill_takes_them_and_outlasts_them(alice, as_alice, saved, kind):
    store_guide(RULES)
    assert MARKUP in words(as_alice.get(f"/train/{kind}/"))
    drill = as_alice.get(f"/train/{kind}/", {"table": saved.choice}).context["drill"]
    assert (Rules(**drill.book.rules), drill.table_name) == (RULES, MARKUP)
    assert as_alice.get(f"/train/{kind}/").context["drill"].question == drill.question
    saved.delete()
    assert as_alice.get(f"/train/{kind}/").context["drill"].table_name == "Vegas"


def test_a_drill_takes_rules_from_a_link_or_from_the_last_custom_table(alice, as_alice):
    def drilled(query):
        page = as_alice.get(f"/train/strategy/?{query}", follow=True)
        return Rules(**page.context["drill"].book.rules)

    assert "not played at a custom" in words(as_alice.get("/train/strategy/?table=custom"))
    assert drilled(urlencode(filled(decks=1, max_hands=2, cell="hard-16-10"))) == RULES
    assert alice.drills.get().options["cell"] == "hard-16-10"
    as_alice.post("/sit/", filled(decks=1, max_hands=2, charlie=5))
    actions.cash_out(play_stacked(alice, "KS TD QH 7C", "stand"))
    assert drilled("table=custom").charlie == 5


@pytest.mark.parametrize(
    ("address", "model"), [("/matches/new/", Match), ("/live/new/", LiveTable)]
)
def test_a_match_and_a_live_table_take_them(as_bob, saved, address, model):
    assert f'value="{saved.choice}" selected' in as_bob.get(address, {"table": saved.choice}).text
    page = as_bob.post(address, MATCH | {"table": saved.choice, "bets": "free", "clock": 20})
    assert model.objects.get().to_table() == saved.to_table()
    assert MARKUP in words(as_bob.get(page.url, follow=True))


def test_deleted_rules_are_called_so_everywhere(as_alice, saved):
    address, table = saved.get_absolute_url(), {"table": saved.choice}
    saved.delete()
    pages = [as_alice.get(it, table) for it in (address, "/strategy/", "/odds/", "/train/index/")]
    posted = ("/sit/", "/matches/new/", "/live/new/")
    pages += [as_alice.post(it, MATCH | table, follow=True) for it in posted]
    assert all("have been deleted" in words(page) for page in pages)


def test_sitting_down_with_a_name_saves_once(alice, as_alice):
    for _ in range(2):
        assert as_alice.post("/sit/", filled(name=" My  local ", decks=1)).url == "/table/"
    assert SavedRules.objects.get().name == alice.sessions.get().table_name == "My local"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("", "Type a name"),
        ("LOCAL", "already have rules called “Local”"),
        ("vegas", "a table of this site"),
        ("a\u202eb", "invisible character"),
        ("Third", "You can keep 2 sets"),
    ],
)
def test_a_refusal_names_its_cause_and_keeps_the_form(as_alice, monkeypatch, name, cause):
    monkeypatch.setattr(services, "MOST_SAVED", 2)
    save(as_alice), save(as_alice, "Other")
    page = save(as_alice, name, blackjack_pays="7:5")
    assert cause in words(page)
    assert 'value="7:5" checked' in page.text
    assert SavedRules.objects.count() == 2


def test_they_go_with_the_account_or_the_idle_guest(client, alice, saved):
    client.logout()
    save(client)
    long_ago = timezone.now() - timedelta(days=1000)
    Player.objects.filter(is_guest=True).update(date_joined=long_ago, last_login=long_ago)
    assert SavedRules.objects.count() == 2
    call_command("prune", verbosity=0)
    assert SavedRules.objects.get() == saved
    delete_account(alice)
    assert not SavedRules.objects.exists()
