from functools import partial

import pytest
from django.test import Client

from tables.guests import create_guest
from tables.matches.services import entries, making, running
from tables.matches.views import match_list
from tables.models import Entry, Player
from tables.play.services.seats import seat_of
from tables.web.limits import GUESTS, Limit
from tests.helpers import PASSWORD, at_once, play_stacked, sit
from tests.matches.helpers import enter, new_match, play, press


def join(client, match, **form):
    return client.post(f"/matches/{match.token}/join/", form, follow=True)


def test_a_visitor_has_a_card_after_join_and_deal_and_keeps_it_all_by_signing_up(match):
    visitor = Client()
    assert "Nickname" in visitor.get(match.get_absolute_url()).text
    assert join(visitor, match, nickname="Zoë").request["PATH_INFO"] == match.table_url
    assert press(visitor, match, "deal").context["state"].felt.dealer.cards
    assert Entry.objects.get().player.is_guest

    visitor.post("/signup/", {"username": "zoe", "password": PASSWORD})
    entry = Entry.objects.get()
    assert (entry.name, entry.player.username, entry.session.rounds_dealt) == ("Zoë", "zoe", 1)
    assert visitor.get(match.table_url).status_code == 200


def test_joining_twice_makes_one_entry_and_leaves_a_solo_hand_alone(as_alice, alice, match):
    sit(alice)
    before = play_stacked(alice, "KS TD 6H 7C").revision
    for _ in range(2):
        join(as_alice, match)
    play(Entry.objects.get())
    assert (seat_of(alice).revision, seat_of(alice).game.in_round) == (before, True)


@pytest.mark.parametrize("nickname", ["BOB", " bob ", "the Book", "B\u043eb", "The b\u043eok"])
def test_a_taken_nickname_is_refused_and_makes_no_guest(match, nickname):
    entries.join(match, Player.objects.create_user("robert"), "Bob")
    assert "is taken in this match" in join(Client(), match, nickname=nickname).text
    assert not Player.objects.filter(is_guest=True).exists()


def test_an_account_whose_name_a_guest_took_is_asked_for_another(as_alice, alice, match):
    entries.join(match, create_guest(), "alice")  # before she signed up
    assert 'name="nickname"' in join(as_alice, match).text
    join(as_alice, match, nickname="The real Alice")
    assert match.entry_of(alice).name == "The real Alice"


def test_an_account_cannot_pass_for_somebody_else(as_alice, alice, match):
    join(as_alice, match, nickname="Bob")
    assert match.entry_of(alice).name == "Alice"


def test_the_home_page_joins_todays_match_and_leads_back_to_it(as_alice, alice):
    assert 'action="/matches/today/join/"' in as_alice.get("/").text
    table = as_alice.post("/matches/today/join/").url
    assert table == alice.entries.get(match__day__isnull=False).match.table_url
    home = as_alice.get("/").text
    assert table in home
    assert "Take a seat" in home


def test_a_full_a_closed_and_an_unstarted_match_each_say_so(as_alice, alice, match, monkeypatch):
    later = new_match(alice, starts_at=None)
    assert "has not started" in join(as_alice, later).text
    assert "has not started" in as_alice.post(later.table_url, {"action": "deal"}, follow=True).text
    assert later.entry_of(alice).session.rounds_dealt == 0

    monkeypatch.setattr(entries, "MOST_ENTRANTS", 1)
    enter(match, "Bob")
    assert "This match is full" in join(as_alice, match).text
    running.close(match)
    assert "This match has closed" in join(as_alice, match).text
    assert match.entry_of(alice) is None


def test_a_code_is_taken_as_people_type_it(client, match):
    match.code = "01ABCD"
    match.save()
    for typed in ("01ABCD", " ol-a bcd ", "OIa.bcd", f"https://example.org{match.table_url}"):
        assert client.get("/matches/", {"code": typed}).url == match.get_absolute_url()
    today = client.get("/matches/", {"code": "http://Example.org/matches/today/"})
    assert today.url == making.todays_match().get_absolute_url()
    assert "No match has that code" in client.get("/matches/?code=ZZZZZZ").text
    assert "6 letters and digits" in client.get("/matches/?code=01A").text
    assert "leads to no match" in client.get("/matches/cut-short/").text


def test_only_wrong_codes_use_up_the_limit_and_then_no_code_works(client, match, monkeypatch, wait):
    monkeypatch.setattr(match_list, "WRONG_CODES", Limit("wrong codes", 2, 600))
    tries = [match.code] * 3 + ["wrong"] * 3 + [match.code]
    statuses = [client.get("/matches/", {"code": code}).status_code for code in tries]
    assert statuses == [302, 302, 302, 200, 200, 429, 429]
    assert client.get(match.get_absolute_url()).status_code == 200


def test_the_limits_leave_room_for_a_school():
    assert min(GUESTS.times, entries.MOST_ENTRANTS, match_list.WRONG_CODES.times) >= 200


@pytest.mark.django_db(transaction=True)
def test_of_visitors_who_type_one_nickname_at_once_one_gets_it(match):
    pages = at_once([partial(join, Client(), match, nickname="Sam") for _ in range(4)])
    assert sum("is taken" in page.text for page in pages) == 3
    assert match.entries.count() == 1
