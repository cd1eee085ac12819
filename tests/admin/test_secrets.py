"""Staff play too, so no page may tell them a card that they could not see at the table."""

import re

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from tables import admin
from tables.engine import Card, Move
from tables.models import Player, Round, Shoe
from tables.play.services import actions
from tests.admin.helpers import LISTS, page_of
from tests.helpers import play_stacked, sit

SEEDS = "a" * 64, "b" * 64
PROBES = {
    "shoe": [f"server_seed={SEEDS[0]}", "server_seed__startswith=a", "order__20__lt=26"],
    "round": [
        "record__dealer__startswith=9",
        "record__dealer_total=16",
        "decisions__0__skill__lt=0",
        "shoe__server_seed__startswith=a",
        "shoe__order__20__lt=26",
    ],
    "session": ["shoes__server_seed__gt=b", "rounds__record__icontains=9D"],
    "player": ["sessions__shoes__server_seed__gt=b", "rounds__record__dealer_total=16"],
}


@pytest.fixture
def seats(alice, owner):
    """Two open rounds, so that there is something to sort. One is the viewer's own."""
    players = alice, Player.objects.get(username="Owner")
    for player in players:
        sit(player)
        play_stacked(player, "TS 8H TH TC", "stand")
    return [play_stacked(player, "2S 9D 3H 7C 4C", "hit") for player in players]


def rig(seat, world):
    """Two worlds that differ in every secret, and in nothing that a player has seen."""
    seat.round_row.refresh_from_db()
    round, order, dealt = seat.round_row.to_round(), seat.shoe.order, seat.shoe.position
    hole = Card.parse(["9D", "KH"][world])
    round.dealer.cards[0], round.steps[1] = hole, round.steps[1]._replace(card=hole)
    (decision,) = seat.round_row.decisions
    decision |= {"skill": -world, "grade": ["best", "blunder"][world]}
    decision["values"] = dict.fromkeys(decision["values"], 0.25 - world)
    Round.objects.filter(pk=seat.round_row.pk).update(
        record=round.to_record(), decisions=[decision]
    )
    Shoe.objects.filter(pk=seat.shoe.pk).update(
        server_seed=SEEDS[world], order=order[:dealt] + sorted(order[dealt:], reverse=bool(world))
    )


def addresses(seat):
    yield "/admin/"
    for row in (seat.session.player, seat.session, seat.shoe, *seat.session.rounds.all()):
        yield from (page_of(row, view) for view in ("change", "history", "delete"))
    yield f"/admin/tables/shoe/{SEEDS[0]}/change/?_to_field=server_seed"
    for name in LISTS:
        columns = range(len(admin.site.get_model_admin(Round).list_display))
        queries = ["", "q=aaaa", "q=9D", "_facets=1", f"o={'.'.join(map(str, columns[1:]))}"]
        yield from (f"/admin/tables/{name}/?{query}" for query in queries + PROBES[name])
    for field in ("shoe", "session", "player"):
        yield f"/admin/autocomplete/?app_label=tables&model_name=round&field_name={field}&term=aaaa"


def test_no_secret_affects_a_byte_of_any_admin_page(owner, seats):
    owner.get(page_of(seats[0].session.player))  # sets the CSRF cookie
    worlds = []
    for world in (0, 1):
        rig(seats[0], world)
        rig(seats[1], 1 - world)
        responses = {url: owner.get(url) for url in addresses(seats[0])}
        worlds.append(
            {
                # The CSRF token is masked afresh for each response.
                url: (page.status_code, re.sub(rb'token" value="\w+', b"", page.content))
                for url, page in responses.items()
            }
        )
    assert worlds[0] == worlds[1]
    assert {status for status, _ in worlds[0].values()} == {200, 400, 403, 404}


def test_a_lookup_typed_into_the_address_is_refused(owner, seats):
    for name, probes in PROBES.items():
        assert {owner.get(f"/admin/tables/{name}/?{it}").status_code for it in probes} == {400}


def test_the_hole_card_and_the_grades_appear_once_the_round_is_over(owner, seats):
    seat = seats[0]
    page = owner.get(page_of(seat.round_row))
    assertContains(page, "face-down card")
    assertNotContains(page, "9 of diamonds")
    assertNotContains(page, 'class="values"')
    actions.make_move(seat, Move.STAND)
    page = owner.get(page_of(seat.round_row))
    assertContains(page, "9 of diamonds")
    assertContains(page, 'class="values"', count=2)


def test_the_seed_and_the_order_appear_once_the_shoe_is_retired(owner, seats):
    seat, shoe = seats[0], seats[0].shoe
    actions.make_move(seat, Move.STAND)
    page = owner.get(page_of(shoe))
    assertNotContains(page, shoe.server_seed)
    assertNotContains(page, 'class="card"')
    actions.shuffle(seat)
    page = owner.get(page_of(shoe))
    assertContains(page, shoe.server_seed)
    assertContains(page, 'class="card"', count=312)
