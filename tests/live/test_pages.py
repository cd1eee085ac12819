"""The list, the ways to a seat, and the table as players and watchers get it."""

import re

import pytest
from django.test import Client

from tables.live.display.felt import Seen
from tables.live.services import seating
from tables.models import LiveTable, Player
from tables.web import doorbell
from tests.helpers import HTMX, client_of, make_player, words
from tests.play.at_the_table import beats, enabled

from .helpers import Party, press

ROUND = "TS KS 8D 6H QH TC 9C"


@pytest.fixture
def party(alice, bob):
    return Party(alice, bob)


def ring(client, party, seen):
    return client.get(party.url, {"seen": str(seen)}, headers=HTMX)


def test_the_list_and_the_home_page_show_public_tables_only(party, client, carol):
    Party(carol, is_public=False)
    for url in ("/live/", "/"):
        page = words(client.get(url))
        assert "Bob , Alice" in page
        assert "Carol" not in page


def test_the_list_clears_away_a_table_that_everybody_abandoned(party, client, clock):
    clock.wait(seconds=320)
    assert "Alice" not in words(client.get("/live/"))
    assert party.room.shoe.is_retired


def test_a_closed_tables_link_shows_its_last_seed(party, client, alice, bob):
    party.play_rounds(1, alice, bob)
    seed = party.room.shoe.server_seed
    party.leave(alice)
    assert seed not in client.get(party.url).text
    seen = Seen.of(party.room)
    party.leave(bob)
    assert ring(client, party, seen)["HX-Redirect"] == party.url
    assert seed in client.get(party.url).text


def test_find_a_seat_joins_the_fullest_table_with_room_or_opens_one(as_alice, alice):
    first = as_alice.post("/live/find/").url
    assert as_alice.post("/live/find/").url == first
    as_alice.post(first, {"action": "leave"})
    people = [make_player(f"P{number}") for number in range(11)]
    Party(*people[:5]), Party(people[5], bots=True), Party(*people[6:9], is_public=False)
    fullest = Party(*people[9:])
    assert as_alice.post("/live/find/").url == fullest.url


def test_a_visitor_sits_down_under_a_nickname_that_stays_text(party, client, as_alice):
    guest, sit = Client(), f"{party.url}sit/"
    assert "Sit down" in words(guest.get(party.url))
    assert "Nickname" in words(guest.post(sit, follow=True))
    party.do(seating.sit, make_player("Robert"), "Rob")
    assert "already called rob" in words(guest.post(sit, {"nickname": "rob"}))
    assert not Player.objects.filter(is_guest=True).exists()
    assert guest.post(sit, {"nickname": "<i>Dee"}).url == party.url
    assert "deal" in enabled(guest.get(party.url))
    for page in (as_alice.get(party.url), as_alice.get("/live/")):
        assert "&lt;i&gt;Dee" in page.text
        assert "<i>Dee" not in page.text


def test_a_full_table_says_so_and_makes_no_guest(client, db):
    party = Party(*(make_player(f"P{number}") for number in range(5)))
    page = client.post(f"{party.url}sit/", {"nickname": "Dee"}, follow=True)
    assert "This table is full." in words(page)
    assert Player.objects.count() == 5


def test_opening_a_private_table_with_no_clock_and_bots(client, db):
    form = {"nickname": "Dee", "table": "downtown", "clock": "7", "private": "on", "bots": "on"}
    assert client.post("/live/new/", form).status_code == 200
    page = client.post("/live/new/", form | {"clock": "0"}, follow=True)
    table = LiveTable.objects.get()
    assert (table.table, table.clock, table.is_public) == ("downtown", 0, False)
    assert page.text.count("<small>bot") == 4
    assert f'value="http://testserver{table.get_absolute_url()}"' in page.text
    assert "QR code" in page.text


def test_a_ring_brings_only_the_cards_not_yet_seen_in_deal_order(party, as_alice, alice, bob):
    seen = Seen.of(party.room)
    assert ring(as_alice, party, seen).status_code == 204
    party.deal("5S KS 8D 6H QH 9C 2C", alice, bob)
    assert beats(ring(as_alice, party, seen)) == ["5S", "KS", "back", "6H", "QH", "9C"]
    seen = Seen.of(party.room)
    party.move(bob, "hit")
    assert beats(ring(as_alice, party, seen)) == ["2C"]
    assert beats(ring(as_alice, party, "nonsense")) == []


def test_every_change_rings_the_tables_doorbell(party, alice, clock, monkeypatch):
    table, rings = party.room.table, []
    monkeypatch.setattr(doorbell, "ring", lambda *ring: rings.append(ring))
    party.deal("KS 8D QH TC", alice)
    clock.wait(seconds=21)
    assert party.room.table.revision == table.revision + 2
    assert rings == [(table.channel, table.revision + 1), (table.channel, table.revision + 2)]


def test_the_title_and_the_screen_reader_say_whose_turn_it_is(party, as_alice, alice, bob):
    seen = Seen.of(party.room)
    party.deal(ROUND, alice, bob)
    assert "<title>Bob’s turn" in as_alice.get(party.url).text
    assert "hit" not in enabled(as_alice.get(party.url))
    assert "Your turn. 20 seconds." in words(ring(client_of(bob), party, seen))


def test_each_player_sees_only_their_own_grade(party, as_alice, alice, bob):
    party.deal(ROUND, alice, bob)
    party.move(bob, "hit")
    hers = words(press(as_alice, party, alice, "stand"))
    assert "Hitting 16" in words(client_of(bob).get(party.url))
    assert "Best" in hers
    assert "Hitting 16" not in hers + words(Client().get(party.url))


def test_a_refused_press_says_why(party, as_alice, alice, bob, clock):
    assert "The minimum bet is $5." in words(press(as_alice, party, alice, "deal", bet="1"))
    party.deal(ROUND, alice, bob)
    assert "not your turn" in words(press(as_alice, party, alice, "hit"))
    assert "is not a move" in words(press(as_alice, party, alice, "shuffle"))
    party.move(bob, "stand")
    revision = party.revision(alice)
    clock.wait(seconds=21)
    assert "time ran out first" in words(press(as_alice, party, alice, "hit", revision=revision))


def test_a_stranger_can_watch_but_not_press(party, client, carol):
    assert client.post(party.url, {"action": "fill"}).url.startswith("/login/")
    assert "no seat" in words(client_of(carol).post(party.url, {"action": "fill"}))
    assert client.get("/live/0123456789ab/").status_code == 404
    assert party.names == ["Bob", "Alice"]


def test_a_reaction_shows_for_a_moment_and_is_read_out_once(party, as_alice, alice, bob, clock):
    seen = Seen.of(party.room)
    client_of(bob).post(party.url, {"reaction": "nice"})
    page = ring(as_alice, party, seen)
    assert 'class="reaction"' in page.text
    assert "Bob: Nice hand." in words(page)
    seen = Seen.of(party.room)
    clock.wait(seconds=5)
    party.do(seating.add_bots, alice)
    page = ring(as_alice, party, seen)
    assert 'class="reaction"' not in page.text
    assert "Bob: Nice hand." not in words(page)


def test_without_javascript_a_page_refreshes_but_not_while_deciding(party, as_alice, alice, bob):
    def refresh():
        return int(re.search(r'"refresh" content="(\d+)', as_alice.get(party.url).text)[1])

    party.deal(ROUND, bob)
    assert press(as_alice, party, alice, "deal", headers={}, bet="$10").url == party.url
    assert refresh() == 3
    party.move(bob, "stand")
    assert refresh() > 20


def test_a_removed_player_is_told_so_and_offered_no_seat(party, alice, bob):
    party.do(seating.remove, alice, str(party.seat(bob).pk))
    page = words(client_of(bob).get(party.url))
    assert "The organiser has removed you." in page
    assert "Sit down" not in page
    assert "Sit down" in words(Client().get(party.url))


@pytest.mark.parametrize("way", ["/live/find/", "{table}sit/"])
def test_the_nickname_page_is_one_that_back_can_return_to(party, way):
    guest, address = Client(), way.format(table=party.url)
    assert guest.post(address).url == address
    assert "Nickname" in words(guest.get(address))
    assert guest.post(address, {"nickname": "Dee"}).url == party.url
    assert guest.get(address).url in ("/live/", party.url)
