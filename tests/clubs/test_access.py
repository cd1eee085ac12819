"""Who may use each address of a club, and of its nights. A new route must be listed here."""

import pytest
from django.test import Client
from django.urls import reverse

from tables.clubs import urls
from tables.clubs.services import clubs, members
from tables.matches import urls as match_urls
from tables.models import Club, Entry, Match, Member, Player, Season
from tests.clubs.helpers import add, browser_of, hold_night, member, open_night, take_part
from tests.helpers import client_of, words

WITH_THE_LINK = {"club", "club-join", "club-season", "club-place"}
FOR_MEMBERS = {"club-screen", "club-members", "club-enter", "club-sit", "club-leave"}
FOR_ORGANISERS = {
    *("club-new-night", "club-repeat", "club-skip", "club-member", "club-role", "club-remove"),
    *("club-let-back-in", "club-progress", "club-season-progress", "club-csv", "club-end-season"),
    *("club-settings", "club-replace-link", "club-close"),
}


def with_a_token(patterns):
    return [route for route in patterns if "token" in route.pattern.converters]


def address(route, token, number=1):
    given = {"token": token, "number": number, "code": "no-such-ticket"}
    return reverse(route.name, kwargs={name: given[name] for name in route.pattern.converters})


def answers(client, address):
    return [it for it in (client.get(address), client.post(address)) if it.status_code != 405]


def everything():
    return [list(model.objects.values()) for model in (Club, Member, Season, Match, Entry)]


@pytest.fixture
def nights(club):
    """One past and one open. Cy played in both, and has been removed."""
    past, tonight = hold_night(club, "Ben Cy"), open_night(club)
    take_part(tonight, "Cy")
    members.leave(member(club, "Cy"), Member.Status.REMOVED)
    return past, tonight


@pytest.fixture
def outsiders(club, nights):
    rival = Player.objects.create_user("Rival")
    clubs.make_club(rival, "Kings")
    return {
        "stranger": client_of(Player.objects.create_user("Mallory", is_staff=True)),
        "another club's organiser": client_of(rival),
        "removed": browser_of(club, "Cy"),
    }


def test_every_route_is_listed():
    names = {route.name for route in with_a_token(urls.urlpatterns)}
    assert names == WITH_THE_LINK | FOR_MEMBERS | FOR_ORGANISERS


def test_the_link_alone_opens_only_the_clubs_page_and_its_tables(club, nights, outsiders):
    clients, before = outsiders | {"member": browser_of(club, "Ben")}, everything()
    for route in with_a_token(urls.urlpatterns):
        number = nights[1].pk if route.name == "club-enter" else 1
        for who, client in clients.items():
            if who == "member" and route.name not in FOR_ORGANISERS:
                continue
            is_let_in = who != "removed" and route.name in WITH_THE_LINK
            for answer in answers(client, address(route, club.token, number)):
                assert (answer.status_code != 404) == is_let_in, (route.name, who)
                assert is_let_in or "Aces" not in answer.text
                assert not any(night.token in answer.text for night in nights)
    assert everything() == before


def test_without_the_link_nothing_is_found(club, outsiders):
    for route in with_a_token(urls.urlpatterns):
        for guess in (str(club.pk), club.code):
            for answer in answers(outsiders["stranger"], address(route, guess)):
                assert answer.status_code == 404
    for page in ("/", "/clubs/", "/matches/", "/live/"):
        for client in outsiders.values():
            assert club.token not in client.get(page).text


def test_a_night_is_for_members_alone(club, nights, outsiders):
    before = everything()
    for night in nights:
        for route in with_a_token(match_urls.urlpatterns):
            for who, client in (outsiders | {"visitor": Client()}).items():
                for answer in answers(client, address(route, night.token)):
                    is_own_last_hand = (route.name, who) == ("match-table", "removed")
                    assert answer.status_code in (302, 404) or is_own_last_hand, (route.name, who)
                    assert "Ben" not in words(answer).split()
                    leads_to = answer.get("Location", night.get_absolute_url())
                    assert leads_to.startswith(("/login/", night.get_absolute_url()))
                    assert club.token not in answer.text
    assert everything() == before


def test_a_number_from_another_club_is_not_found(club, nights, outsiders):
    other = Club.objects.get(name="Kings")
    for route in with_a_token(urls.urlpatterns):
        if "number" in route.pattern.converters and route.name != "club-end-season":
            number = nights[1].pk if route.name == "club-enter" else 2
            for tried in (number, 10**30):
                found = answers(
                    outsiders["another club's organiser"], address(route, other.token, tried)
                )
                assert {answer.status_code for answer in found} == {404}, route.name


def test_any_organiser_and_no_other_member_runs_a_night(club):
    night, eve = open_night(club, starts_at=None), add(club, "Eve")
    start = reverse("match-start", args=[night.token])
    assert client_of(eve.player).post(start).status_code == 404
    assert client_of(eve.player).get(night.get_absolute_url()).context["match"].is_waiting
    members.set_organiser(eve, True)
    client_of(eve.player).post(start)
    assert Match.objects.get().is_open
