from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from pytest_django.asserts import assertContains

from tables.admin.base import MOST_NAMES
from tables.guests import create_guest
from tables.models import Player, Round, Session, Shoe
from tables.play.services import actions
from tests.admin.helpers import LISTS, listed, page_of
from tests.helpers import make_player, play_rounds, play_stacked, sit
from tests.matches.helpers import new_match


@pytest.fixture
def rounds(alice):
    """Alice wins at Vegas and cashes out. Alicia busts at Classic, and leaves a round open."""
    alicia = make_player("Alicia")
    sit(alice), sit(alicia, "classic")
    actions.cash_out(won := play_stacked(alice, "KS 8D QH TC", "stand"))
    bust = play_stacked(alicia, "KS 8D QH TC 5S", "hit")
    return won.round_row, bust.round_row, play_stacked(alicia, "2S 9D 3H 7C").round_row


def test_rounds_are_listed_newest_first_as_cards(staff, rounds):
    assert listed(staff, "round") == list(reversed(rounds))
    assertContains(staff.get("/admin/tables/round/"), "king of spades", count=2)


def test_a_whole_name_finds_one_players_records_and_the_start_of_one_finds_all(staff, rounds):
    won, bust, still_open = rounds
    assert listed(staff, "round", q=" ALICE ") == [won]
    assert listed(staff, "round", q="ali") == [still_open, bust, won]
    assert listed(staff, "session", q="alici") == [bust.session]
    assert listed(staff, "shoe", q="alice") == [won.shoe]
    assert listed(staff, "player", q="Ali") == [bust.player, won.player]
    assert listed(staff, "round", q="%") == []


@pytest.mark.parametrize("typed", ["{}", "#{}", "Round {}", "round #{:,}"])
def test_a_round_is_found_by_its_number(staff, rounds, typed):
    assert listed(staff, "round", q=typed.format(rounds[2].pk)) == [rounds[2]]


def test_a_round_shows_and_is_found_by_the_number_that_its_player_sees(staff, rounds, monkeypatch):
    won, bust, still_open = rounds
    assert listed(staff, "round", q="round 1") == [bust, won]
    assert listed(staff, "round", q="Alicia 2") == [still_open]
    assert listed(staff, "round", q="alice, round 1") == [won]
    assert listed(staff, "round", q=f"alice #{bust.pk}") == []
    assertContains(staff.get(page_of(still_open)), f"<h1>Round 2 (#{still_open.pk})</h1>")
    assertContains(staff.get("/admin/tables/round/"), f"2<small>#{still_open.pk}</small>")
    monkeypatch.setattr("tables.admin.filters.REACH", 1)
    assert bust not in listed(staff, "round", q="1")
    assert listed(staff, "round", q="1", everything=1) == [bust, won]


def test_a_name_made_of_digits_is_found_too(staff):
    seat = play_rounds(sit(make_player("900007"), "classic"), 1)
    assert listed(staff, "round", q="900007") == [seat.round_row]


def test_a_search_that_was_cut_short_says_so(staff):
    Player.objects.bulk_create(Player(username=f"twin{n}") for n in range(MOST_NAMES + 1))
    assertContains(staff.get("/admin/tables/player/?q=twin"), f"Only the first {MOST_NAMES} names")


def test_lists_are_filtered_by_table_outcome_and_owner(staff, rounds):
    won, bust, still_open = rounds
    guest = create_guest()
    assert listed(staff, "round", table="Classic") == [still_open, bust]
    assert listed(staff, "round", table="classic", outcome="bust", q="") == [bust]
    assert listed(staff, "round", outcome="open") == [still_open]
    assert listed(staff, "round", shoe=won.shoe_id) == [won]
    assert listed(staff, "round", session=bust.session_id, outcome="win") == []
    assert listed(staff, "session", outcome="win") == [won.session]
    assert listed(staff, "shoe", state="live") == [bust.shoe]
    assert listed(staff, "shoe", player=won.player_id) == [won.shoe]
    assert listed(staff, "player", kind="guest") == [guest]


def test_a_filter_reads_only_the_newest_rows_until_asked_for_all(staff, rounds, monkeypatch):
    monkeypatch.setattr("tables.admin.filters.REACH", 2)
    won = rounds[0]
    page = staff.get("/admin/tables/round/?table=vegas")
    assertContains(page, "No match in the newest 2 rounds")
    assertContains(page, 'href="?table=vegas&amp;everything=1"')
    assert listed(staff, "round", table="vegas", everything=1) == [won]
    assert listed(staff, "round", table="vegas", since="2020-01-01") == [won]
    assert listed(staff, "round", table="classic", since="2020-01-01") == [rounds[2], rounds[1]]
    assert listed(staff, "round", table="vegas", q="alice") == [won]


def test_a_range_of_dates_takes_in_both_its_days_to_the_moment(staff, alice):
    play_rounds(sit(alice, "classic"), 6)
    rows = list(Round.objects.order_by("pk"))
    midnight = datetime(2026, 3, 2, tzinfo=UTC)
    # The second and third were written in the other order than they were dealt.
    for row, seconds in zip(rows, [-9000, 0, -1, 86399, 86400, 900_000], strict=True):
        row.dealt_at = midnight + timedelta(seconds=seconds)
    Round.objects.bulk_update(rows, ["dealt_at"])
    assert listed(staff, "round", since="2026-03-02", until="2026-03-02") == [rows[3], rows[1]]
    assert listed(staff, "round", until="2026-03-01") == [rows[2], rows[0]]
    assert listed(staff, "round", since="2026-03-03") == [rows[5], rows[4]]
    assert listed(staff, "round", since="2027-01-01") == []


@pytest.mark.parametrize(
    ("query", "message"),
    [
        (f"player={10**30}", "There is no such player."),
        ("shoe=x", "There is no such shoe."),
        (f"q={10**30}", "Nothing matches"),
        (f"q={'x' * 200}", "Nothing matches"),
        ("table=reno", "Table: Select a valid choice."),
        ("since=soon", "Enter a valid date."),
        ("until=9999-12-31", "Nothing matches"),
        ("since=2026-03-02&until=2026-03-01", "This is before the first day."),
    ],
)
def test_bad_input_gets_a_message(staff, query, message):
    assertContains(staff.get(f"/admin/tables/round/?{query}"), message)


def test_a_record_that_does_not_exist_leads_back_with_a_message(staff):
    response = staff.get(f"/admin/tables/round/{10**30}/change/", follow=True)
    assertContains(response, "doesn’t exist")


def test_pages_keep_the_filters_and_end_with_the_list(staff, alice):
    play_rounds(sit(alice, "classic"), 26)
    assertContains(staff.get("/admin/tables/round/?table=classic"), "?table=classic&amp;p=2")
    assert listed(staff, "round", table="classic", p=2) == [Round.objects.earliest("pk")]


def test_each_page_makes_as_many_queries_with_1_row_as_with_100(staff, alice):
    def queries():
        rows = [model.objects.earliest("pk") for model in (Player, Session, Shoe, Round)]
        lists = [f"/admin/tables/{name}/" for name in LISTS]
        counts = {}
        for url in ["/admin/", *lists, *map(page_of, rows), page_of(alice, "delete")]:
            with CaptureQueriesContext(connection) as made:
                assert staff.get(url).status_code == 200
            counts[url] = len(made)
        return counts

    actions.cash_out(play_rounds(sit(alice, "classic"), 1))
    queries()  # Django looks up each content type once.
    with_one = queries()
    for number in range(100):
        player = alice if number % 2 else Player.objects.create(username=f"p{number}")
        actions.cash_out(play_rounds(sit(player, "classic"), 1))
    assert queries() == with_one


@pytest.mark.parametrize("name", LISTS)
def test_a_range_of_dates_is_read_in_order_from_an_index(staff, name):
    if connection.vendor == "postgresql":  # which would rather sort a table this small
        connection.cursor().execute("SET LOCAL enable_sort = off")
    for dates in ("since=2026-03-02", "until=2026-03-02"):
        plan = staff.get(f"/admin/tables/{name}/?{dates}").context["cl"].queryset.explain()
        assert f"{name}s_by_date" in plan
        assert "TEMP B-TREE" not in plan


@pytest.mark.parametrize("query", ["p=0", "p=9", f"p={10**30}", "p=x", "all="])
def test_no_page_is_longer_than_25_rows_or_fails(staff, query):
    Player.objects.bulk_create(Player(username=f"p{n}") for n in range(60))
    page = staff.get(f"/admin/tables/player/?{query}", follow=True)
    assert len(page.context["cl"].result_list) == 25


def test_a_name_that_ends_in_a_number_finds_only_that_player(staff, rounds):
    seat = play_rounds(sit(make_player("player1"), "classic"), 1)
    assert listed(staff, "round", q="player1") == [seat.round_row]
    assert listed(staff, "round", q="player1 1") == [seat.round_row]
    assert listed(staff, "player", q="player1") == [seat.session.player]


@pytest.mark.parametrize("typed", ["Zoë Ann 7", "ZOË"])
def test_a_guest_is_found_by_their_nickname(staff, rounds, alice, typed):
    Client().post(f"{new_match(alice).get_absolute_url()}join/", {"nickname": "Zoë Ann 7"})
    seat = play_rounds(sit(guest := Player.objects.get(is_guest=True), "classic"), 1)
    assert listed(staff, "player", q=typed) == [guest]
    assert listed(staff, "round", q=typed) == listed(staff, "round", q=f"{typed} 1")
    assert listed(staff, "round", q=typed) == [seat.round_row]
    assertContains(staff.get("/admin/tables/player/"), f"Zoë Ann 7 ({guest.username})")
