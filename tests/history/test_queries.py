import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tables.services import play
from tests.helpers import make_player, play_rounds, sit
from tests.history.helpers import finished_session, greedily


def own_pages(session):
    row = session.rounds.latest("pk")
    return [
        reverse("session", args=[session.pk]),
        reverse("shoes", args=[session.pk]),
        reverse("shoe", args=[row.shoe_id]),
        reverse("round", args=[row.pk]),
    ]


LISTS = [reverse(name) for name in ("history", "sessions", "profile", "export-csv", "export-json")]


def test_a_visitor_is_sent_to_log_in(client, alice):
    for address in LISTS + own_pages(finished_session(alice)):
        assert client.get(address).url == f"/login/?next={address}"


def test_a_stranger_finds_nothing_even_as_staff(client, alice):
    session = finished_session(alice)
    client.force_login(make_player("Bob", is_staff=True, is_superuser=True))
    for address in own_pages(session):
        assert client.get(address).status_code == 404
    for action in ("share", "withdraw"):
        assert client.post(reverse(action, args=[session.rounds.get().pk])).status_code == 404


@pytest.mark.parametrize("name", ["session", "shoes", "shoe", "round"])
def test_a_huge_id_is_not_found(as_alice, name):
    assert as_alice.get(reverse(name, args=[10**30])).status_code == 404


def test_each_page_makes_as_many_queries_with_100_rounds_as_with_1(as_alice, alice):
    def queries(session):
        counts = []
        for address in LISTS + own_pages(session):
            with CaptureQueriesContext(connection) as made:
                response = as_alice.get(address)
                assert response.status_code == 200
                response.getvalue()
            # The rate limit's own queries differ on its first use in each hour.
            counts.append(
                sum(q["sql"].startswith("SELECT") and "allowance" not in q["sql"] for q in made)
            )
        return counts

    with_one = queries(finished_session(alice))
    seat = play_rounds(sit(alice, "classic"), 88, greedily)
    play.cash_out(seat)
    for _ in range(11):
        finished_session(alice, choose=greedily)
    assert queries(seat.session) == with_one
