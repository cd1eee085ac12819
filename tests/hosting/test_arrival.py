"""A press counts from when it arrived, and not from when a thread was free for it."""

import asyncio
from threading import Event

from django.http import HttpResponse
from django.utils import timezone

from blackjack_site.front import arrivals, pages
from tables.web import downtime
from tests.helpers import Clock


def test_clocks_stand_at_the_arrival_of_a_press_that_waits(settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(arrivals, "LOOK_SECONDS", 0)
    clock, free = Clock(monkeypatch, timezone.now().replace(microsecond=0)), Event()
    arrived = clock.now

    def slow_site(environ, start_response):
        free.wait(10)
        start_response("200 OK", [])
        return HttpResponse()

    async def receive():
        return {"type": "http.request"}

    async def visit():
        front = pages.Pages(slow_site, threads=1)
        environs = ({"REQUEST_METHOD": it, "PATH_INFO": "/table/"} for it in ("GET", "POST"))
        both = asyncio.gather(*(front.serve(it, receive, asyncio.Queue().put) for it in environs))
        for _ in range(10):
            await asyncio.sleep(0)
        clock.wait(seconds=20)
        meanwhile = downtime.clock_time()
        free.set()
        await both
        for _ in range(10):
            await asyncio.sleep(0)
        return meanwhile

    assert asyncio.run(visit()) == arrived
    assert downtime.clock_time() == clock.now


def test_a_worker_that_died_with_a_press_holds_no_clock_for_long(settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path
    clock = Clock(monkeypatch, timezone.now())
    downtime.note_waiting("lost", clock.now)
    clock.wait(seconds=61)
    assert downtime.clock_time() == clock.now
