"""Pages that were left open while things changed elsewhere."""

import re

import pytest
from django.contrib.auth import get_user
from pytest_django.asserts import assertContains, assertRedirects

from tables.accounts.services import credentials
from tables.guests import create_guest
from tables.history.services import share
from tables.models import Player, Round
from tests.helpers import PASSWORD, make_player, play_stacked, sit


def as_drawn(page):
    """What a browser would send if nothing on the page were touched."""
    fields = {}
    for tag in re.findall(r"<input type[^>]*>", page.text):
        found = dict(re.findall(r'(\w+)="([^"]*)"', tag))
        if found["type"] != "checkbox":
            fields[found["name"]] = found.get("value", "")
        elif " checked" in tag:
            fields[found["name"]] = "on"
    return fields


def test_saving_the_account_page_keeps_an_opt_out_made_elsewhere(as_alice):
    form = as_drawn(as_alice.get("/account/"))
    Player.objects.update(on_leaderboards=False)
    as_alice.post("/account/", form | {"email": "a@example.com", "password": PASSWORD})
    assert Player.objects.values_list("email", "on_leaderboards").get() == ("a@example.com", False)


def test_opting_out_keeps_an_address_set_elsewhere(as_alice):
    form = as_drawn(as_alice.get("/account/"))
    Player.objects.update(email="a@example.com")
    del form["on_leaderboards"]
    as_alice.post("/account/", form)
    assert Player.objects.values_list("email", "on_leaderboards").get() == ("a@example.com", False)


def test_saving_a_players_page_keeps_a_colleagues_ban(client, alice):
    client.force_login(make_player("Pit.boss", is_staff=True))
    form = as_drawn(client.get(page := f"/admin/tables/player/{alice.pk}/change/"))
    Player.objects.filter(pk=alice.pk).update(is_active=False)
    client.post(page, form | {"hidden_by_staff": "on"})
    alice.refresh_from_db()
    assert (alice.is_active, alice.hidden_by_staff) == (False, True)
    assert alice.staff_actions.get().change == "Hidden from the leaderboards."


def test_a_new_password_or_name_keeps_a_ban_made_meanwhile(alice):
    guest = create_guest()
    Player.objects.update(is_active=False)
    credentials.set_password(alice, "a new secret")
    credentials.sign_up("Bob", PASSWORD, guest)
    assert not Player.objects.filter(is_active=True).exists()


@pytest.mark.parametrize("referer", [True, False])
def test_withdrawing_after_a_logout_leads_back_to_the_round_and_says_it_is_not_done(
    client, alice, referer
):
    sit(alice)
    share(row := play_stacked(alice, "KS TD 6H 7C", "stand").round_row)
    page = row.get_absolute_url()
    headers = {"Referer": f"http://testserver{page}"} if referer else {}
    login = client.post(f"{page}withdraw/", headers=headers).url
    back = client.post(login, {"username": "Alice", "password": PASSWORD}, follow=True)
    assert back.redirect_chain[-1] == (page, 302)
    assertContains(back, "was not done" if referer else "The link still works")
    assert Round.objects.get().share_token


@pytest.mark.parametrize("referer", ["https://example.com/x", "http://[", "http://testserver//x.y"])
def test_a_strange_referer_leads_nowhere_else(client, alice, referer):
    login = client.post("/account/", headers={"Referer": referer}).url
    back = client.post(login, {"username": "Alice", "password": PASSWORD})
    assert back.url in ("/account/", "/")


def test_opening_the_address_of_a_button_changes_nothing(client, alice):
    for address in ("/guest/", "/logout/"):
        assertRedirects(client.get(address), "/")
    client.force_login(alice)
    assertContains(client.get("/logout/"), "You are logged in as Alice.")
    assert get_user(client) == Player.objects.get()


def test_no_405_is_blank(client, db):
    refusal = client.post("/")
    assertContains(refusal, "Nothing was changed", status_code=405)
    assert refusal["Allow"] == "GET, HEAD"
