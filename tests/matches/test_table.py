"""An entrant's table, when events overtake it."""

from django.utils import timezone

from tables.matches.services import playing, running
from tables.web import downtime
from tests.helpers import HTMX, client_of
from tests.matches.helpers import enter, new_match, open_a_hand


def test_a_press_that_waited_for_a_thread_counts_as_made_in_time(alice, wait, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    match = new_match(alice, clock=10)
    entry = enter(match, "Bob")
    seat = open_a_hand(entry)
    wait(seconds=9)
    downtime.note_waiting("bob", timezone.now())
    wait(seconds=8)
    running.advance(match.entries.all())  # Somebody else's page, in a worker with no queue.
    assert playing.seat_in(entry).revision == seat.revision
    form = {"action": "hit", "revision": seat.revision}
    client_of(entry.player).post(match.table_url, form, headers=HTMX)
    assert entry.session.rounds.get(pk=seat.round_row.pk).to_round().moves[-1] == "hit"
