"""An account is deleted between two of another request's queries: each two, in turn."""

from itertools import count

import pytest
from django.db import connection, transaction
from django.test import Client

from tables.accounts.services.deletion import delete_account
from tables.history.services import share
from tables.models import Player
from tables.play.services import actions
from tests.helpers import PASSWORD, make_player, play_stacked, sit


@pytest.fixture
def names(alice):
    sit(alice)
    actions.cash_out(seat := play_stacked(alice, "KS TD 6H 7C", "stand"))
    share(row := seat.round_row)
    row.refresh_from_db()
    return {
        "player": alice.pk,
        "session": row.session_id,
        "shoe": row.shoe_id,
        "round": row.pk,
        "token": row.share_token,
    }


def statuses(viewer, victim, address, form=None):
    found = set()
    for turn in count():
        client, queries, depth = Client(), count(), len(connection.savepoint_ids) + 1

        def delete_first(execute, sql, *args, turn=turn, queries=queries, depth=depth):
            # Another connection could not write inside one of the request's own transactions.
            if len(connection.savepoint_ids) == depth and next(queries) == turn:
                for player in Player.objects.filter(pk=victim.pk):
                    delete_account(player)
            return execute(sql, *args)

        with transaction.atomic():
            client.force_login(viewer)
            with connection.execute_wrapper(delete_first):
                response = client.get(address) if form is None else client.post(address, form)
            transaction.set_rollback(True)
        if next(queries) <= turn:
            return found
        found.add(response.status_code)


@pytest.mark.parametrize(
    ("address", "form"),
    [
        ("/table/", None),
        ("/profile/", None),
        ("/history/sessions/{session}/", None),
        ("/history/rounds/{round}/", None),
        ("/account/", {}),
        ("/account/delete/", {"password": PASSWORD}),
    ],
)
def test_the_players_own_request_does_not_fail(alice, names, address, form):
    assert statuses(alice, alice, address.format(**names), form) <= {200, 302, 404}


@pytest.mark.parametrize(
    "address",
    [
        "/leaderboard/",
        "/shared/{token}/",
        *(f"/admin/tables/{name}/" for name in ("session", "shoe", "round")),
        *(f"/admin/tables/{name}/{{{name}}}/change/" for name in ("session", "shoe", "round")),
    ],
)
def test_somebody_elses_request_does_not_fail(alice, names, address):
    staff = make_player("Pit.boss", is_staff=True)
    assert statuses(staff, alice, address.format(**names)) <= {200, 302, 404}
