from datetime import timedelta

import pytest
from django.test import Client

from tables.accounts.services.deletion import delete_account
from tables.clubs.services import clubs, handover, members
from tables.models import Club, Player
from tables.web.limits import WRONG_CODES
from tests.clubs.helpers import (
    add,
    browser_of,
    close,
    hold_night,
    member,
    open_night,
    table_of,
    take_part,
    url,
)
from tests.helpers import PASSWORD, client_of, make_player, run_tasks, words


def join(club, nickname, client=None):
    client = client or Client()
    return client, client.post(url(club, "join"), {"nickname": nickname}, follow=True)


def organisers(club):
    return [it.name for it in club.members.organisers().order_by("number")]


def test_an_account_makes_a_club_with_a_name_and_a_guest_is_asked_to_sign_up(as_alice):
    assert "Give the club a name" in words(as_alice.post("/clubs/new/", {"name": " "}))
    made = as_alice.post("/clubs/new/", {"name": "  Tuesday   <b>Aces"}, follow=True)
    club = Club.objects.get()
    assert "Tuesday &lt;b&gt;Aces" in made.text
    assert club.spaced_code in words(made)
    assert organisers(club) == ["Alice"]
    guest = client_of(add(club, "Di", is_guest=True).player)
    assert guest.post("/clubs/new/", {"name": "Mine"}).url.startswith("/signup/")


def test_an_account_makes_only_so_many_clubs(as_alice, alice):
    made = [clubs.make_club(alice, "Aces") for _ in range(clubs.MOST_CLUBS)]
    assert "made 10 clubs" in words(as_alice.post("/clubs/new/", {"name": "More"}, follow=True))
    clubs.close_club(made[0])
    as_alice.post("/clubs/new/", {"name": "More"})
    assert Club.objects.filter(name="More").count() == 1


@pytest.mark.parametrize("typed", ["{0.code}", " {0.spaced_code} ", "http://x/clubs/{0.token}/"])
def test_the_code_box_finds_a_club(club, client, typed):
    found = client.get("/matches/", {"code": typed.format(club).lower()})
    assert found.url == club.get_absolute_url()


def test_wrong_codes_are_rate_limited(club, client, use_up):
    assert "has that code" in words(client.get("/matches/", {"code": "ZZZZ ZZZZ"}))
    use_up(WRONG_CODES)
    assert client.get("/matches/", {"code": club.code}).status_code == 429


def test_a_replaced_link_leads_nowhere_and_members_find_the_new_one(club, as_alice, client):
    old = Club.objects.get()
    as_alice.post(url(club, "replace-link"))
    club.refresh_from_db()
    assert Client().get(old.get_absolute_url()).status_code == 404
    assert Client().get("/matches/", {"code": old.code}).status_code == 200
    for page in ("/", "/clubs/"):
        assert club.token in browser_of(club, "Di").get(page).text


def test_a_visitor_joins_with_a_nickname_and_one_press(club):
    _, page = join(club, " Chen ")
    assert "You are in, as Chen" in words(page)
    assert (member(club, "Chen").number, member(club, "Chen").is_guest) == (5, True)


@pytest.mark.parametrize(
    ("nickname", "why"),
    [("dI", "hand you your place"), ("alice", "Choose another"), ("The Book", "reserved")],
)
def test_a_nickname_belongs_to_its_member(club, nickname, why):
    guests = Player.objects.count()
    assert why in words(join(club, nickname)[1])
    assert (club.members.count(), Player.objects.count()) == (4, guests)


def test_an_account_joins_under_its_own_name_or_a_nickname(club):
    join(club, "eve", client_of(make_player("Eve")))
    join(club, "Fred S", client_of(make_player("fs1990")))
    assert [it.name for it in club.members.filter(number__gt=4)] == ["Eve", "Fred S"]


def test_a_full_club_says_so(club, monkeypatch):
    monkeypatch.setattr(members, "MOST_MEMBERS", 4)
    assert "This club is full" in words(join(club, "Chen")[1])
    assert club.members.count() == 4


def test_somebody_who_leaves_keeps_a_name_that_has_points_and_can_come_back(club):
    hold_night(club, "Di")
    di = browser_of(club, "Di")
    di.post(url(club, "leave"))
    assert "another member’s" in words(join(club, "Di")[1])
    join(club, "Di", di)
    assert (member(club, "Di").number, table_of(club)) == (4, [(1, "Di", 1)])

    members.leave(add(club, "Chen", is_guest=True))
    assert "You are in" in words(join(club, "Chen")[1])


def test_a_rename_reaches_every_night(club, as_alice):
    past, tonight = hold_night(club, "Di"), open_night(club)
    take_part(tonight, "Di", rounds=1)
    pages = [it.get_absolute_url() for it in (club, past, tonight)]
    assert all("Di" in words(as_alice.get(page)).split() for page in pages)
    as_alice.post(url(club, "member", 4), {"nickname": "Diana"})
    for page in pages:
        assert {"Di", "Diana"} & set(words(as_alice.get(page)).split()) == {"Diana"}


def test_a_removed_member_keeps_points_and_can_be_let_back_in(club, as_alice):
    hold_night(club, "Ben Cy")
    entry = take_part(open_night(club), "Ben", rounds=1)
    as_alice.post(url(club, "remove", 2))
    entry.refresh_from_db()
    assert entry.removed
    assert table_of(club) == [(1, "Ben", 2), (2, "Cy", 1)]
    assert join(club, "Benny", browser_of(club, "Ben"))[1].status_code == 404
    as_alice.post(url(club, "let-back-in", 2))
    assert member(club, "Ben").is_active


def test_the_running_is_shared_with_accounts_and_never_left_to_nobody(club, as_alice):
    for number, role in ((4, "organiser"), (1, "member")):
        as_alice.post(url(club, "role", number), {"role": role})
        assert organisers(club) == ["Alice"]
    as_alice.post(url(club, "role", 3), {"role": "organiser"})
    assert organisers(club) == ["Alice", "Cy"]
    as_alice.post(url(club, "leave"))
    assert organisers(club) == ["Cy"]


def test_a_club_passes_to_accounts_then_to_guests_and_then_closes(alice):
    club = clubs.make_club(alice, "Aces")
    di, ben = add(club, "Di", is_guest=True), add(club, "Ben")
    night = open_night(club, starts_at=None)
    delete_account(alice)
    assert organisers(club) == ["Ben"]
    assert "Start" in words(client_of(ben.player).get(night.get_absolute_url())).split()
    members.leave(ben)
    assert organisers(club) == ["Di"]
    members.leave(di)
    assert Club.objects.get().closed_at


def test_a_closed_club_can_be_read_and_takes_no_more(club, as_alice):
    take_part(open_night(club), "Ben")
    as_alice.post(url(club, "close"))
    run_tasks()
    run_tasks()
    assert "Season 1 champion Ben" in words(browser_of(club, "Cy").get(club.get_absolute_url()))
    as_alice.post(url(club, "repeat"))
    join(club, "Chen")
    assert (club.matches.count(), club.members.count()) == (1, 4)


def link_for_di(club, as_alice):
    return as_alice.get(url(club, "member", 4)).context["link"]


def test_a_guests_place_and_nothing_else_is_handed_to_a_new_login(club, as_alice):
    hold_night(club, "Di Ben")
    old, link, phone = member(club, "Di").player, link_for_di(club, as_alice), Client()
    assert "Are you Di" in words(phone.get(link))
    assert member(club, "Di").player == old
    phone.post(link)
    new = member(club, "Di").player
    assert (new.rounds.count(), old.rounds.count()) == (0, 5)
    assert phone.get(url(club, "members")).status_code == 200
    assert client_of(old).get(url(club, "members")).status_code == 404

    assert "has been used" in words(Client().post(link, follow=True))
    hold_night(club, "Di Ben")
    assert (member(club, "Di").player, table_of(club)[0]) == (new, (1, "Di", 4))


def test_a_handover_link_is_for_guests_and_cannot_be_altered_or_kept(club, as_alice, monkeypatch):
    old, link = member(club, "Di").player, link_for_di(club, as_alice)
    assert "link" not in as_alice.get(url(club, "member", 2)).context
    for forged in (
        url(club, "place", handover.ticket_for(member(club, "Ben"))),
        link[:-3] + "xx/",
    ):
        assert "Ask the organiser" in words(Client().post(forged, follow=True))
    assert "on their own device" in words(as_alice.post(link, follow=True))
    monkeypatch.setattr(handover, "TICKET_LASTS", timedelta(seconds=-1))
    Client().post(link)
    assert member(club, "Di").player == old


def test_somebody_who_joined_again_meanwhile_keeps_both_sets_of_points(club, as_alice):
    hold_night(club, "Di Ben")
    phone, _ = join(club, "Di 2")
    tonight = open_night(club)
    take_part(tonight, "Di 2")
    phone.post(link_for_di(club, as_alice))
    close(tonight)
    assert table_of(club) == [(1, "Di", 3), (2, "Ben", 1)]
    assert club.members.active().count() == 4


@pytest.mark.parametrize(("rounds", "entries"), [(2, 2), (5, 1)])
def test_a_night_is_begun_again_after_a_handover_only_if_it_was_unfinished(
    club, as_alice, rounds, entries
):
    tonight, phone = open_night(club), Client()
    take_part(tonight, "Di", rounds=rounds)
    phone.post(link_for_di(club, as_alice))
    phone.post(url(club, "enter", tonight.pk))
    assert (tonight.entries.count(), tonight.entries.filter(removed=False).count()) == (entries, 1)


def log_in(client, name):
    client.post("/login/", {"username": name, "password": PASSWORD})
    run_tasks()


def test_a_guest_who_logs_in_brings_their_place(club):
    hold_night(club, "Di")
    account = make_player("Diana")
    log_in(browser_of(club, "Di"), "Diana")
    assert (member(club, "Di").player, table_of(club)) == (account, [(1, "Di", 1)])


def test_a_guest_who_logs_in_to_a_members_account_adds_their_nights_to_it(club, alice):
    hold_night(club, "Di Ben")
    hold_night(club, "Alice Di")
    log_in(browser_of(club, "Di"), "Alice")
    assert table_of(club) == [(1, "Alice", 4), (2, "Ben", 1), (2, "Di", 1)]
    assert (club.members.active().count(), organisers(club)) == (3, ["Alice"])
    delete_account(alice)
    assert [name for _, name, _ in table_of(club)] == ["Former member", "Ben", "Former member"]
