import pytest
from django.db import OperationalError, connection
from django.http import HttpResponse

from blackjack_site import errors
from blackjack_site.database import drop_dead_connections
from blackjack_site.hangups import hang_up_after
from tables.models import Player


@pytest.mark.parametrize(
    ("status", "wait", "reached"), [(503, 3, [0, 4]), (503, 0, [0, 0, 1]), (200, 3, [0, 3, 7])]
)
def test_only_a_long_wait_in_vain_turns_the_next_request_away(
    monkeypatch, rf, status, wait, reached
):
    now, calls = 0, []
    monkeypatch.setattr(errors, "monotonic", lambda: now)

    def view(request):
        nonlocal now
        calls.append(now)
        now += wait
        return HttpResponse(status=status)

    site = errors.fail_fast_during_outage(view)
    assert [site(rf.get("/")).status_code for _ in range(2)] == [status, status]
    now += 1
    site(rf.get("/"))
    assert calls == reached


# SQLite has no connection that could fall silent.
if connection.vendor == "postgresql":

    @pytest.mark.django_db(transaction=True)
    def test_hanging_up_ends_a_query_that_gets_no_answer():
        connection.ensure_connection()
        idle = [connection.pool.getconn() for _ in range(8)]  # as a busy worker would have
        for each in idle:
            connection.pool.putconn(each)
        with connection.cursor() as cursor, pytest.raises(OperationalError), hang_up_after(0.1):
            cursor.execute("SELECT pg_sleep(5)")
        connection.close()
        drop_dead_connections()
        assert not Player.objects.exists()
