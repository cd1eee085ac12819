"""An entrant's table, when events overtake it."""

import pytest
from django.utils import timezone

from tables.history.display.json_export import json_export
from tables.history.display.snapshot import Snapshot
from tables.matches.services import closing, news, playing, running
from tables.matches.table import MatchTable
from tables.models import Match
from tables.web import doorbell, downtime
from tests.helpers import HTMX, audit, client_of, stack_shoe
from tests.matches.helpers import enter, new_match, open_a_hand, play, press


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


def test_a_page_hears_of_an_early_close_and_of_nobodys_round(match, monkeypatch):
    rings = []
    monkeypatch.setattr(doorbell, "ring", rings.append)
    bob = client_of(enter(match, "Bob").player)
    shown = {"shown": press(bob, match, "deal").context["version"]}
    play(enter(match, "Cy"))
    assert news.tables_channel(match) not in rings
    assert bob.get(match.table_url, shown, headers=HTMX).status_code == 204
    running.close(match)
    assert news.tables_channel(match) in rings
    assert "The match has closed" in bob.get(match.table_url, shown, headers=HTMX).text


@pytest.mark.parametrize("in_mid_hand", [False, True])
def test_a_press_under_way_as_staff_delete_the_match_leads_to_its_page(
    match, monkeypatch, in_mid_hand
):
    entry, load = enter(match, "Bob"), MatchTable.load
    seat = open_a_hand(entry) if in_mid_hand else playing.seat_in(entry)

    def load_and_lose_it(table):
        instead = load(table)
        for doomed in Match.objects.all():
            closing.ask_to_delete(doomed)
        return instead

    monkeypatch.setattr(MatchTable, "load", load_and_lose_it)
    form = {"action": "hit" if in_mid_hand else "deal", "bet": "10", "client_seed": "x"}
    answer = client_of(entry.player).post(match.table_url, form | {"revision": seat.revision})
    assert answer.url == match.get_absolute_url()
    assert audit() == []


@pytest.mark.parametrize("event", ["close", "removal", "time"])
def test_a_kept_seat_is_not_played_after_what_ended_its_decision(alice, wait, event):
    match = new_match(alice, clock=10)
    entry = enter(match, "Bob")
    bob = client_of(entry.player)
    stack_shoe(playing.seat_in(entry).shoe, "2S TD 3H 7C")
    form = {"action": "hit", "revision": press(bob, match, "deal").context["state"].revision}
    if event == "close":
        running.close(match)
    elif event == "removal":
        closing.remove_entrant(entry)
    else:
        wait(seconds=12)
    bob.post(match.table_url, form, headers=HTMX)
    assert entry.session.rounds.get().to_round().moves == ["stand"]


def test_an_export_holds_every_seed_of_a_match_that_closes_while_it_is_read(match, wait):
    snapshot = Snapshot(play(enter(match, "Bob")).player)
    wait(seconds=1)
    running.close(match)
    assert "server_seed" not in "".join(json_export(snapshot))
