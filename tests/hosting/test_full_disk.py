import errno
import re
import sqlite3
from contextlib import closing
from datetime import timedelta

import psycopg
import pytest
from django.core.cache import cache
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.utils import timezone

from tables.management.commands import serve
from tables.models import Player
from tables.web.limits import Limit, spend
from tests.helpers import play_rounds, sit
from tests.hosting.processes import free_port
from tests.play.at_the_table import click


def refuse_writes(execute, sql, *arguments):
    """With the error that the database under test gives."""
    if not sql.startswith(("INSERT", "UPDATE", "DELETE")):
        return execute(sql, *arguments)
    with connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            raise psycopg.errors.DiskFull
        with closing(sqlite3.connect(":memory:")) as tiny:
            tiny.executescript("PRAGMA max_page_count = 1; CREATE TABLE too_much (room)")


@pytest.mark.django_db(transaction=True)
def test_a_move_and_the_health_check_say_that_the_disk_is_full(as_alice, alice):
    sit(alice)
    as_alice.raise_request_exception = False
    with connection.execute_wrapper(refuse_writes):
        move, health = click(as_alice, alice, "deal", bet=5), as_alice.get("/healthz")
    assert (move.status_code, health.status_code) == (503, 503)
    assert "disk is full" in move.text
    assert health.text == "disk full\n"
    assert as_alice.get("/healthz").text == "ok\n"


@pytest.mark.django_db(transaction=True)
def test_pages_that_store_nothing_still_work(as_alice, alice):
    play_rounds(sit(alice), 1)
    # Her first visit of the day would be noted.
    Player.objects.update(date_joined=timezone.now() - timedelta(days=2))
    with connection.execute_wrapper(refuse_writes):
        for address in ("/strategy/", "/odds/?hand=T+6&upcard=T", "/history/", "/table/"):
            assert as_alice.get(address).status_code == 200
        assert len(as_alice.get("/history/export.csv").getvalue().splitlines()) == 2


@pytest.mark.django_db
def test_rate_limits_still_hold():
    cache.clear()
    with connection.execute_wrapper(refuse_writes):
        waits = [spend(Limit("two tries", 2, 10**9), client) for client in "aaab"]
    assert [bool(wait) for wait in waits] == [False, False, True, False]


def test_starting_says_so_in_one_line(sqlite_install):
    output = sqlite_install.run("serve", "--port", free_port(), status=1, room=0)
    assert re.fullmatch("Cannot write to the data.*\n", output)


def test_static_files_that_were_cut_short_are_not_kept(monkeypatch, settings, tmp_path):
    def run_out_of_room(*arguments, **options):
        settings.STATIC_ROOT.mkdir()
        (settings.STATIC_ROOT / "half.css").touch()
        raise OSError(errno.ENOSPC, "No space left on device")

    settings.STATIC_ROOT = tmp_path / "static"
    monkeypatch.setattr(serve, "call_command", run_out_of_room)
    with pytest.raises(ImproperlyConfigured, match=r"data folder .*: No space left on device"):
        serve.collect_static_files()
    assert not settings.STATIC_ROOT.exists()
