from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tables.play.services import actions
from tests.helpers import play_rounds, sit
from tests.history.helpers import finished_session, greedily


def own_pages(session):
    row = session.rounds.latest("pk")
    return [
        reverse("session", args=[session.pk]),
        reverse("shoes", args=[session.pk]),
        reverse("shoe", args=[row.shoe_id]),
        reverse("round", args=[row.pk]),
    ]


EXPORTS = ("export-csv", "export-decisions", "export-json")
LISTS = [reverse(name) for name in ("history", "sessions", "profile", *EXPORTS)]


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
    actions.cash_out(seat)
    for _ in range(11):
        finished_session(alice, choose=greedily)
    assert queries(seat.session) == with_one
