import pytest
from django.utils import timezone
from django_tasks import task
from django_tasks_db.models import DBTaskResult

from tables.models import Player
from tables.tasks import ask_for, ask_for_all_owed, owed, owing
from tests.helpers import Clock, run_tasks


@task(queue_name="mail")
def promote(pk):
    Player.objects.filter(pk=pk).update(is_staff=True)


@pytest.fixture(autouse=True)
def promotions_are_owed(monkeypatch):
    owing.import_tasks()
    monkeypatch.setattr(owing, "_owed", [])
    owed(lambda: Player.objects.filter(is_staff=False).values_list("pk", flat=True))(promote)


def test_owed_work_is_done_though_nobody_asked(alice):
    assert run_tasks() == 1
    assert Player.objects.get().is_staff
    assert run_tasks() == 0


def test_a_task_that_is_waiting_or_running_is_not_asked_for_again(alice):
    ask_for(promote, alice.pk)
    ask_for(promote, alice.pk)
    DBTaskResult.objects.get().claim("worker")
    ask_for_all_owed()
    assert list(DBTaskResult.objects.values_list("queue_name", flat=True)) == ["mail"]


def test_a_task_that_failed_is_asked_for_again_after_a_pause(alice, monkeypatch):
    clock = Clock(monkeypatch, timezone.now())
    ask_for_all_owed()
    DBTaskResult.objects.get().set_failed(OSError())
    assert run_tasks() == 0
    clock.wait(seconds=61)
    assert run_tasks() == 1
