from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tables.models import Mistake
from tests.drills.helpers import best, take
from tests.helpers import play_stacked, sit


def test_each_page_makes_as_many_queries_with_100_rows_as_with_1(as_alice, alice, clock):
    sit(alice, practice=True)
    play_stacked(alice, "KS TD 6H 7C", "stand")
    take(as_alice, "daily", best, times=10)
    Mistake.objects.update(due_at=clock.now + timedelta(days=1))
    mistake, attempt = Mistake.objects.get(), alice.attempts.get()
    addresses = ["/train/", "/train/mistakes/", attempt.get_absolute_url()]

    def queries():
        with CaptureQueriesContext(connection) as made:
            assert {as_alice.get(address).status_code for address in addresses} == {200}
        return len(made)

    with_one = queries()
    for n in range(99):
        mistake.pk, mistake.cell = None, f"hard-{5 + n % 15}-{2 + n // 15}"
        attempt.pk, attempt.day = None, attempt.day - timedelta(days=1)
        mistake.save(), attempt.save()
    assert queries() == with_one
