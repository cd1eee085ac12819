"""People who have gone hold nobody up, and are told what happened when they come back."""

import pytest
from django.test import Client

from tables.engine import VEGAS
from tables.live.services import actions, seating
from tables.models import LiveTable, Player
from tests.helpers import client_of, make_player, words
from tests.planner.helpers import save_ramp

from .helpers import ROUND, Party, press


def table_at(response):
    return LiveTable.objects.get(code=response.url.split("/")[2])


def test_a_table_is_offered_only_while_it_is_being_played(as_alice, bob, clock):
    party = Party(bob, clock=0)
    clock.wait(seconds=121)
    assert "Bob" not in words(as_alice.get("/live/")) + words(as_alice.get("/"))
    party.do(actions.stay, bob)
    assert "Bob" in words(as_alice.get("/live/"))
    party.do(actions.sit_out, bob)
    assert as_alice.post("/live/find/").url != party.url


def test_a_passer_by_does_not_make_a_deserted_table_look_played(as_alice, bob, carol, clock):
    party = Party(bob, clock=0)
    clock.wait(seconds=121)
    party.sit(carol)
    party.leave(carol)
    assert as_alice.post("/live/find/").url != party.url


def test_downtime_does_not_bring_an_abandoned_table_back_on_offer(as_alice, bob, clock, restart):
    party = Party(bob, clock=0)
    clock.wait(hours=3)
    restart()
    assert party.names == ["Bob"]
    assert "Bob" not in words(as_alice.get("/live/"))
    assert as_alice.post("/live/find/").url != party.url


@pytest.mark.parametrize("seconds", [0, 60])
def test_nobody_holds_a_public_table_for_over_a_minute(alice, bob, clock, seconds):
    party = Party(alice, bob, clock=seconds)
    party.deal("TS KS 8D 6H QH AC", alice, bob)
    party.move(alice, "decline")
    clock.wait(seconds=63)
    party.move(alice, "stand")
    assert party.awaited == ["Alice"]


def test_a_newcomer_gives_a_lone_player_a_whole_minute(alice, bob, clock):
    party = Party(alice, clock=0)
    party.deal("TS 8D 6H TC", alice)
    clock.wait(seconds=200)
    party.sit(bob)
    clock.wait(seconds=59)
    assert party.room.open_round
    clock.wait(seconds=2)
    assert party.awaited == ["Bob"]


def test_whoever_holds_up_a_table_is_warned_and_then_told(alice, bob, clock):
    party, his = Party(alice, bob, clock=0, is_public=False), client_of(bob)
    party.deal(ROUND, alice, bob)
    assert 'id="idle" data-after="240000" hidden' in his.get(party.url).text
    clock.wait(seconds=241)
    page = his.get(party.url)
    assert 'id="idle" data-after="0">' in page.text
    assert "The others are waiting for you." in words(page)
    clock.wait(seconds=60)
    assert "away for five minutes" in words(his.get(party.url))
    assert "away for five minutes" not in words(Client().get(party.url))
    party.move(alice, "stand")
    party.sit(bob)
    party.leave(bob)
    assert "away for five minutes" not in words(his.get(party.url))


def test_the_last_idler_is_told_why_the_table_closed(as_alice, alice, clock):
    party = Party(alice)
    clock.wait(seconds=301)
    assert "Your table is playing" not in words(as_alice.get("/"))
    assert "away for five minutes" in words(as_alice.get(party.url))


def test_casino_practice_warns_before_it_ends_and_says_why(as_alice, alice, clock):
    save_ramp(alice, VEGAS)
    form = {"table": "vegas", "rounds": "15", "pace": "800"}
    url = as_alice.post("/train/casino/", form).url
    assert "Your practice will end" in words(as_alice.get(url))
    clock.wait(seconds=301)
    assert "away for five minutes" in words(as_alice.get(url, follow=True))


def test_deal_me_in_works_in_mid_round_and_the_next_deal_waits(as_alice, alice, bob):
    party = Party(alice, bob)
    party.do(actions.sit_out, alice)
    party.deal("TS 8D 6H TC", bob)
    assert "Deal me in" in words(as_alice.get(party.url))
    assert "You join at the next round." in words(press(as_alice, party, alice, "deal-in"))
    party.move(bob, "stand")
    party.bet(bob)
    assert party.awaited == ["Alice"]


def test_sitting_elsewhere_asks_before_it_gives_up_a_hand(as_alice, alice, bob):
    first, second = Party(alice), Party(bob)
    first.deal("TS 8D 6H TC", alice)
    sit = f"{second.url}sit/"
    assert "You have a hand in play" in words(as_alice.post(sit, follow=True))
    assert "Your hand there will stand" in words(as_alice.get("/live/new/"))
    assert (first.awaited, second.names) == (["Alice"], ["Bob"])
    assert "You left your other table." in words(as_alice.post(sit, {"warned": "yes"}, follow=True))
    assert (first.names, second.names) == ([], ["Alice", "Bob"])


def test_the_organiser_can_let_a_removed_friend_back_in(as_alice, alice, bob, carol):
    party = Party(alice, bob, carol)
    assert "Remove Bob ? They can only watch" in words(as_alice.get(party.url))
    party.do(seating.remove, alice, str(party.seat(bob).pk))
    lost = party.room.lost_seats[0].pk
    assert "Only the organiser" in words(client_of(carol).post(party.url, {"readmit": lost}))
    assert "Let back in" in words(as_alice.get(party.url))
    as_alice.post(party.url, {"readmit": lost})
    party.sit(bob)
    assert "Let back in" not in words(as_alice.get(party.url))


def test_find_a_seat_asks_for_another_nickname_if_one_is_in_use(db):
    url = Client().post("/live/find/", {"nickname": "Dee"}).url
    guest = Client()
    assert "already called dee" in words(guest.post("/live/find/", {"nickname": "dee"}))
    assert (LiveTable.objects.count(), Player.objects.count()) == (1, 1)
    assert guest.post("/live/find/", {"nickname": "Dee 2"}).url == url


def test_a_lone_visitor_gets_bots_at_once(as_alice):
    table = table_at(as_alice.post("/live/find/"))
    assert table.seats.filter(is_bot=True).count() == 4


@pytest.mark.parametrize("way", ["/live/find/", "/live/new/", "{table}sit/"])
def test_a_guest_cannot_take_a_bots_name(alice, way):
    address = way.format(table=Party(alice).url)
    page = Client().post(address, {"nickname": "ada", "table": "vegas", "clock": "20"})
    assert "is a bot’s name" in words(page)


def test_a_bot_gives_up_its_name_to_the_account_that_has_it(alice):
    party = Party(alice, bots=True)
    party.sit(ada := make_player("Ada"))
    assert sorted(party.names) == ["Ada", "Alice", "Basil", "Cleo", "Dex"]
    assert sorted(Party(ada, bots=True).names) == ["Ada", "Basil", "Cleo", "Dex", "Elsa"]


def test_the_lists_and_find_a_seat_read_no_more_on_a_busy_site(as_alice, queries_of):
    def counts():
        return [queries_of(as_alice.get, "/"), queries_of(as_alice.get, "/live/")]

    for number in range(13):
        Party(make_player(f"P{number}"))
        if number == 0:
            counts()
            quiet = counts()
    assert all(now <= before for now, before in zip(counts(), quiet, strict=True))
    assert as_alice.get("/live/").text.count('id="table-') == 12
    assert queries_of(as_alice.post, "/live/find/") < 30
