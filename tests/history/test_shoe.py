import re
from html import unescape

import pytest
from django.urls import reverse

from tables.engine import PACK
from tables.models import Round, Shoe
from tables.play.services import actions
from tests.helpers import play_rounds, play_stacked, sit
from tests.history.helpers import finished_session, run_out_a_shoe


def cards_in(html):
    return re.findall(r"cards\.svg#(\w+)", html)


def order_of(shoe):
    return [str(PACK[number % 52]) for number in shoe.order]


def test_a_retired_shoe_shows_its_seeds_and_order_with_the_dealt_cards_apart(as_alice, alice):
    shoe = finished_session(alice, "downtown", rounds=3).shoes.get()
    page = as_alice.get(shoe.get_absolute_url()).text
    dealt, rest = map(cards_in, page.split("Never dealt"))
    assert shoe.commitment in page
    assert shoe.server_seed in page
    assert dealt == [str(c) for row in shoe.rounds.order_by("pk") for c in row.to_round().cards]
    assert dealt + rest == order_of(shoe)


def test_the_script_on_the_page_gives_the_commitment_and_the_order(as_alice, alice, capsys):
    shoe = finished_session(alice, client_seed="""<b>it's "mine" \\ {x}""").shoes.get()
    page = as_alice.get(shoe.get_absolute_url()).text
    assert "<b>it" not in page
    exec(unescape(re.search(r"<pre[^>]*>(.*)</pre>", page, re.DOTALL)[1]), {})
    assert capsys.readouterr().out.split() == [shoe.commitment, *order_of(shoe)]


@pytest.mark.parametrize(
    ("table", "order"),
    [("vegas", "you, the hole card, you, the upcard."), ("europe", "you, the upcard, you.")],
)
def test_a_shoe_gives_the_order_of_its_tables_deal(as_alice, alice, table, order):
    shoe = finished_session(alice, table).shoes.get()
    assert f"Each round begins: {order}" in as_alice.get(shoe.get_absolute_url()).text


def test_a_refilled_shoe_says_where_it_ran_out(as_alice, alice):
    shoe = run_out_a_shoe(alice).round_row.shoe
    page = as_alice.get(shoe.get_absolute_url()).text
    assert "ran out after card 52" in page
    assert cards_in(page) == order_of(shoe)


def test_a_shoe_retired_before_any_deal_has_a_seed_and_no_order(as_alice, alice):
    shoe = finished_session(alice, rounds=0).shoes.get()
    page = as_alice.get(shoe.get_absolute_url()).text
    assert shoe.server_seed in page
    assert cards_in(page) == []


def test_a_sessions_shoes_are_listed_with_their_rounds(as_alice, alice):
    seat = play_rounds(sit(alice), 2)
    actions.shuffle(seat)
    page = as_alice.get(reverse("shoes", args=[seat.session.pk])).context["page"]
    assert [(shoe.is_retired, shoe.played) for shoe in page] == [(False, 0), (True, 2)]


def test_a_live_shoes_secrets_and_the_hole_card_affect_no_byte(as_alice, alice):
    settled = play_rounds(sit(alice), 2).round_row
    seat = play_stacked(alice, "TS 9H 6H 7D")
    shoe, row = seat.shoe, seat.round_row
    addresses = [
        *map(reverse, ("history", "sessions", "profile", "export-csv", "export-json")),
        reverse("export-decisions"),
        *(page.get_absolute_url() for page in (seat.session, shoe, settled)),
        reverse("shoes", args=[seat.session.pk]),
    ]

    def responses():
        changing = rb'name="csrfmiddlewaretoken" value="\w+"|"exported_at": "[^"]+"'
        return [re.sub(changing, b"", as_alice.get(address).getvalue()) for address in addresses]

    before = responses()
    order = shoe.order[: row.shoe_position] + shoe.order[row.shoe_position :][::-1]
    Shoe.objects.update(server_seed="f" * 64, order=order)
    Round.objects.filter(pk=row.pk).update(record=row.record | {"dealer": "AC 7D", "steps": []})
    assert responses() == before
    assert cards_in(as_alice.get(shoe.get_absolute_url()).text) == []
