"""A route is private unless it is listed here."""

import pytest
from django.urls import reverse

from tables import admin
from tables.models import Round
from tables.play.services import actions
from tests.helpers import make_player, play_stacked, sit
from tests.web.routes import OWNED, addresses_of, routes

PUBLIC = {
    *("home", "how-to-play", "leaderboard", "strategy", "odds", "train", "shared", "player"),
    *("signup", "guest", "login", "logout", "password_reset", "password_reset_confirm"),
    *("ramp", "work-out", "progress", "join-todays-match", "quick-match"),
    *("new-rules", "rules-form", "saved-rules"),
    *("matches", "todays-match", "match", "match-standings", "match-join", "match-seeds"),
    *("clubs", "club", "club-join", "club-season", "club-place"),  # by the club's link
    *("live", "live-new", "live-find", "live-table", "live-sit"),
    # These show a visitor only an invitation.
    *("drill-mistakes", "drill-strategy", "drill-counting", "drill-daily"),
    *("drill-tray", "drill-index"),
}
PRIVATE = [route for route in routes() if route.name not in PUBLIC]


@pytest.fixture(autouse=True)
def _played(alice):
    sit(alice)
    actions.cash_out(play_stacked(alice, "KS TD 6H 7C", "stand"))


def test_every_private_address_sends_a_visitor_to_log_in(client):
    for address in (address for route in PRIVATE for address in addresses_of(route)):
        answers = [ask(address) for ask in (client.get, client.post)]
        allowed = [answer for answer in answers if answer.status_code != 405]
        assert {answer.get("Location") for answer in allowed} == {f"/login/?next={address}"}


@pytest.mark.parametrize("route", [r for r in PRIVATE if r.name in OWNED], ids=lambda r: r.name)
@pytest.mark.parametrize("staff", [False, True])
def test_a_stranger_finds_nothing_at_an_owners_address(client, alice, route, staff):
    def statuses():
        (address,) = addresses_of(route)
        return {ask(address).status_code for ask in (client.get, client.post)} - {405}

    client.force_login(make_player("Mallory", is_staff=staff, is_superuser=staff))
    assert statuses() == {404}
    assert Round.objects.get().share_token == ""
    client.force_login(alice)
    assert statuses() <= {200, 302}


def test_the_admin_refuses_a_player(as_alice):
    for model in admin.site._registry:
        address = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        for page in (address, f"{address}1/change/"):
            assert as_alice.get(page).url.startswith("/admin/login/")


def test_a_huge_number_in_an_address_is_not_found(as_alice):
    for name in OWNED:
        address = reverse(name, args=[10**30])
        statuses = {ask(address).status_code for ask in (as_alice.get, as_alice.post)}
        assert statuses - {405} == {404}
