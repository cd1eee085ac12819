"""Real workers, each killed half-way through its task. The work is then finished, once."""

import multiprocessing
import os
import signal
import time
from dataclasses import replace
from datetime import timedelta

import pytest
from django.core.mail.backends.filebased import EmailBackend
from django.db import connection
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from tables.accounts.services.deletion import begin_deletion
from tables.clubs.services.clubs import make_club
from tables.coach import build_guide
from tables.engine import CLASSIC
from tables.matches.services import running
from tables.models import (
    Calculation,
    Club,
    LiveTable,
    Night,
    Player,
    Round,
    Score,
    Session,
    Simulation,
)
from tables.models.player import Mail
from tables.planner.services import simulations
from tables.simulator import Game
from tables.tasks import ask_for_all_owed, workers
from tests.clubs.helpers import add, open_night, take_part
from tests.helpers import Clock, audit, make_player, play_rounds, run_tasks, sit
from tests.live.helpers import Party
from tests.matches.helpers import enter, new_match, open_a_hand, play

pytestmark = pytest.mark.django_db(transaction=True)


class Site:
    """Its workers are forks of the test, so they share its database and its patches."""

    def __init__(self, mark):
        self.mark, self.pid = mark, os.getpid()

    def die_once(self):
        if os.getpid() != self.pid and not self.mark.exists():
            self.mark.touch()
            os.kill(os.getpid(), signal.SIGKILL)

    def work(self, killed_at=None, nth=1):
        """Until nothing is owed. The first worker to reach the nth such statement dies there."""
        met = []

        def watch(execute, sql, *more):
            if killed_at and killed_at in sql:
                met.append(sql)
                if len(met) == nth:
                    self.die_once()
            return execute(sql, *more)

        site, give_up_at = workers.Workers(), time.monotonic() + 120
        with connection.execute_wrapper(watch):
            site.sweep()
            while DBTaskResult.objects.exists() or site.by_queue:
                assert time.monotonic() < give_up_at
                assert not DBTaskResult.objects.failed().values_list("traceback")
                site.start_those_needed()
                time.sleep(0.05)
                site.sweep()
        assert self.mark.exists(), "No worker was killed."


@pytest.fixture
def site(monkeypatch, tmp_path):
    monkeypatch.setattr(workers, "Process", multiprocessing.get_context("fork").Process)
    monkeypatch.setattr(os, "nice", lambda more: 0)  # Beside other tests, they would crawl.
    return Site(tmp_path / "killed")


def test_custom_indices(site):
    rules = replace(CLASSIC.rules, charlie=5)
    Calculation.of("guide", rules).save()
    site.work(killed_at='UPDATE "tables_calculation"', nth=5)
    assert Calculation.objects.get().answer == build_guide(rules).to_dict()


def test_a_mail(site, settings, monkeypatch, tmp_path):
    settings.EMAIL_BACKEND = "django.core.mail.backends.filebased.EmailBackend"
    settings.EMAIL_FILE_PATH = outbox = tmp_path / "outbox"
    write = EmailBackend.write_message
    monkeypatch.setattr(EmailBackend, "write_message", lambda *it: (site.die_once(), write(*it)))
    make_player("Ann", email="ann@home.example")
    Mail.objects.create(kind="reset", address="ann@home.example", origin="https://cards.example")
    site.work()
    assert "".join(path.read_text() for path in outbox.iterdir()).count("To: ann@home") == 1
    assert not Mail.objects.exists()


def test_an_accounts_deletion(site, alice):
    play_rounds(sit(alice), 3)
    begin_deletion(alice)
    site.work(killed_at='DELETE FROM "tables_shoe"')
    assert not any(model.objects.exists() for model in (Player, Session, Round))
    assert audit() == []


def test_the_houses_play(site, alice):
    match = new_match(alice)
    play(enter(match, "Ann"), rounds=1)
    site.work(killed_at='INTO "tables_result"')
    assert match.results.exclude(house="").count() == 1
    assert audit() == []


def test_a_matchs_close(site, alice):
    match = new_match(alice)
    for name in ("Ann", "Ben", "Cy", "Dee"):
        open_a_hand(enter(match, name))
    run_tasks()
    running.close(match)
    site.work(killed_at='INTO "tables_result"', nth=3)
    placed = match.results.filter(house="").exclude(place=None)
    assert sorted(placed.values_list("name", flat=True)) == ["Ann", "Ben", "Cy", "Dee"]
    assert not Round.objects.filter(settled_at=None).exists()
    assert audit() == []


def test_an_abandoned_live_table(site, alice, monkeypatch):
    party = Party(alice)
    while not party.room.open_round:
        party.bet(alice)
    now = timezone.now
    monkeypatch.setattr(timezone, "now", lambda: now() + timedelta(hours=1))
    site.work(killed_at='UPDATE "tables_livetable"')
    assert LiveTable.objects.get().closed_at
    assert not Round.objects.filter(settled_at=None).exists()
    assert audit() == []


def test_a_simulation(site, monkeypatch):
    Clock(monkeypatch, timezone.now())  # It is owed only for as long as a page has just asked.
    game = Game(CLASSIC.rules)
    simulations.want(game)
    run_tasks()
    undisturbed = Simulation.objects.get(is_finished=True)
    Simulation.objects.all().delete()
    simulations.want(game)
    site.work(killed_at='UPDATE "tables_simulation"', nth=2)
    assert Simulation.objects.get(is_finished=True).tally == undisturbed.tally


def test_a_club_nights_points(site, alice):
    club = make_club(alice, "Aces")
    night = open_night(club)
    for name in ("Ben", "Cy"):
        add(club, name)
        take_part(night, name)
    running.close(night)
    site.work(killed_at='UPDATE "tables_night"')
    assert (Night.objects.get().finishers, Score.objects.filter(points__gt=0).count()) == (2, 2)


def test_a_clubs_weekly_night(site, alice):
    club, now = make_club(alice, "Aces"), timezone.now()
    Club.objects.update(weekday=now.weekday(), time=now.time(), zone="UTC", next_night_at=now)
    site.work(killed_at='UPDATE "tables_club"')
    assert club.matches.count() == 1


def test_a_task_of_a_server_that_has_gone_is_asked_for_again(alice):
    begin_deletion(alice)
    ask_for_all_owed()
    DBTaskResult.objects.get().claim("another server's")
    workers.Workers().sweep()
    assert not DBTaskResult.objects.ready().exists()
    DBTaskResult.objects.update(started_at=timezone.now() - 2 * workers.LOST_AFTER)
    workers.Workers().sweep()
    assert DBTaskResult.objects.get() == DBTaskResult.objects.ready().get()
