import re

import pytest
from django.utils.html import strip_tags
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from tables import admin
from tables.models import Round
from tables.play.services import actions
from tests.admin.helpers import LISTS, page_of
from tests.helpers import make_player, play_rounds, play_stacked, sit


@pytest.fixture
def split(alice):
    sit(alice)
    return play_stacked(alice, "8S 7D 8H AC 3C KD TS", "insure", "split", "double", "stand")


def test_a_round_shows_as_cards_moves_and_payouts(staff, split):
    page = staff.get(page_of(split.round_row))
    assertContains(page, 'class="card"', count=7)
    assertNotContains(page, "bet_cents")
    text = " ".join(strip_tags(page.text.replace("><", "> <")).split())
    assert re.search(r"Insure (Inaccuracy|Mistake).* Split .* Double .* Stand ", text)
    assert "Hand 1, doubled from $10A win pays even money. $20 $40 +$20" in text
    assert "InsuranceThe dealer had no blackjack. $5 $0 −$5" in text
    assert "Result +$15, which leaves a bankroll of $1,015." in text


def test_links_lead_from_a_player_to_their_records_and_back(staff, alice, split):
    for name in ("session", "shoe", "round"):
        url = f"/admin/tables/{name}/?player={alice.pk}"
        assertContains(staff.get(page_of(alice)), f'href="{url}"')
        assertContains(staff.get(url), page_of(getattr(split, name.replace("round", "round_row"))))
    for row, above in [
        (split.round_row, [split.shoe, split.session, alice]),
        (split.shoe, [split.session, alice]),
        (split.session, [alice]),
    ]:
        page = staff.get(page_of(row))
        for owner in above:
            assertContains(page, f'href="{page_of(owner)}"')


def test_not_even_a_superuser_can_add_change_or_delete_a_record(owner, split):
    for row in (split.session, split.shoe, split.round_row):
        assert owner.post(f"/admin/tables/{row._meta.model_name}/add/").status_code == 403
        assert owner.post(page_of(row), {"bankroll": 1, "net": 1}).status_code == 403
        assert owner.post(page_of(row, "delete"), {"post": "yes"}).status_code == 403
    selected = {"action": "delete_selected", "_selected_action": split.round_row.pk, "post": "yes"}
    owner.post("/admin/tables/round/", selected)
    assert Round.objects.get().net == 1500


def test_a_shoe_that_was_never_dealt_from_has_a_page(staff, alice):
    actions.cash_out(seat := sit(alice, "classic"))
    assertContains(staff.get(page_of(seat.shoe)), "no card has been dealt")


def test_a_client_seed_stays_text(staff, alice):
    seat = play_rounds(sit(alice, "classic"), 1, client_seed="<b>lucky</b>")
    assertContains(staff.get(page_of(seat.shoe)), "&lt;b&gt;lucky&lt;/b&gt;")


@pytest.mark.parametrize("viewer", ["visitor", "stranger"])
def test_only_staff_get_in(client, alice, split, viewer):
    if viewer == "stranger":
        client.force_login(make_player("Mallory"))
    pages = map(page_of, (alice, split.session, split.shoe, split.round_row))
    for url in ["/admin/", *(f"/admin/tables/{name}/" for name in LISTS), *pages]:
        assertRedirects(client.get(url), f"/admin/login/?next={url}")


def test_the_admin_passes_djangos_checks():
    assert admin.site.check(None) == []
