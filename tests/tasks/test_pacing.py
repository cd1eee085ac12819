"""A long run of writes leaves SQLite's one lock free for half of the time."""

from types import SimpleNamespace

import pytest
from django.db import connection

from tables.models import Player
from tables.tasks import pacing


@pytest.fixture
def events(monkeypatch):
    """Each write takes 3 seconds on this clock. Gives the list of writes and rests."""
    events = []

    def note(execute, sql, *arguments):
        if sql.startswith(('UPDATE "tables_player"', 'DELETE FROM "tables_player" ')):
            events.append("write")
        return execute(sql, *arguments)

    def sleep(seconds):
        if seconds:
            events.append(f"rest {seconds}")

    clock = SimpleNamespace(monotonic=lambda: 3 * events.count("write"), sleep=sleep)
    monkeypatch.setattr(pacing, "time", clock)
    monkeypatch.setattr(pacing, "BATCH", 2)
    with connection.execute_wrapper(note):
        yield events


@pytest.fixture
def players(db):
    return [Player.objects.create(username=name, folded_name=name) for name in "abcde"]


def test_updates_rest_between_batches_and_not_after_the_last(players, events):
    for player in players:
        player.hidden_by_staff = True
    pacing.update_in_batches(Player.objects.all(), players, "hidden_by_staff")
    assert events == ["write", "rest 3", "write", "rest 3", "write"]
    assert Player.objects.filter(hidden_by_staff=True).count() == 5


def test_deletions_do_too_and_take_only_their_rows(players, events):
    pacing.delete_in_batches(Player.objects.exclude(username="c"))
    assert events == ["write", "rest 3", "write"]
    assert Player.objects.get().username == "c"
