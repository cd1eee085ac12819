import asyncio
from contextlib import asynccontextmanager, suppress
from ipaddress import ip_network
from types import SimpleNamespace

import pytest
from django.db import connection, transaction

from blackjack_site.front import streams
from blackjack_site.front.streams import HEARTBEAT, RING, Streams
from blackjack_site.front.watcher import Watcher
from tables.models import Ring
from tables.web import doorbell
from tests.hosting.visits import Visit, in_a_loop


def url(channel="live:1", player=None, has_streams=True):
    meta = {doorbell.HAS_STREAMS: has_streams}
    return doorbell.stream_url(SimpleNamespace(META=meta, user=SimpleNamespace(pk=player)), channel)


async def listen(worker, address, **request):
    visit = Visit(worker.serve, address, **request)
    start = await visit.read()
    assert start["status"] == 200
    assert (b"x-accel-buffering", b"no") in start["headers"]
    assert await visit.piece() == RING
    return visit


async def is_refused(worker, address, **request):
    return await Visit(worker.serve, address, **request).status() == 204


def test_a_server_without_streams_offers_none():
    assert url(has_streams=False) == ""


@in_a_loop
async def test_only_an_address_that_the_site_signed_is_a_stream():
    forged = f"{url('live:2').partition(':')[0]}:{url('live:1').partition(':')[2]}"
    for address in (forged, "/doorbell/", "/doorbell/live:1", "/doorbell/%ff:%00"):
        assert await Visit(Streams(10).serve, address).status() == 404


@in_a_loop
async def test_a_ring_reaches_its_own_channel_alone_and_closing_ends_every_stream():
    worker = Streams(10)
    first, second, other = [await listen(worker, url(name)) for name in ("a", "a", "b")]
    worker.ring(["a", "nobody's"])
    assert [await first.piece(), await second.piece()] == [RING, RING]
    worker.close()
    assert [await visit.piece() for visit in (first, second, other)] == [b""] * 3


@in_a_loop
async def test_of_rings_that_come_together_a_stream_sends_the_last():
    worker = Streams(10)
    visit = await listen(worker, url("a"))
    worker.ring(["a 6", "a 7"])
    assert await visit.piece() == b"data: ring 7\n\n"
    worker.ring_all()
    assert await visit.piece() == RING


@in_a_loop
async def test_a_quiet_stream_has_a_heartbeat(monkeypatch):
    monkeypatch.setattr(streams, "HEARTBEAT_SECONDS", 0)
    visit = await listen(Streams(10), url())
    assert await visit.piece() == HEARTBEAT


@in_a_loop
async def test_a_player_has_a_few_streams_and_gets_one_back_by_closing_it():
    worker, mine = Streams(100), url(player=7)
    held = [await listen(worker, mine, peer=f"192.0.2.{n}") for n in range(8)]
    assert await is_refused(worker, url("live:2", player=7))
    held.append(await listen(worker, url(player=8)))
    await held.pop(0).leave()
    held.append(await listen(worker, mine))
    for visit in held:
        await visit.leave()
    assert not worker.held
    assert not worker.bells


@in_a_loop
async def test_an_address_has_room_for_a_classroom_and_no_more(settings):
    settings.TRUSTED_PROXIES = [ip_network("127.0.0.1")]
    worker, school = Streams(501), [("x-forwarded-for", "192.0.2.1")]
    held = [await listen(worker, url(player=n % 250), headers=school) for n in range(500)]
    assert await is_refused(worker, url(), headers=school)
    held.append(await listen(worker, url(), headers=[("x-forwarded-for", "192.0.2.2")]))
    # That was the last that the worker has room for.
    assert await is_refused(worker, url(), headers=[("x-forwarded-for", "192.0.2.3")])


async def with_the_database(work):
    def run():
        try:
            return work()
        finally:
            connection.close()

    return await asyncio.to_thread(run)


@asynccontextmanager
async def watched(worker):
    """Once the watcher is connected, which it shows by ringing every stream."""
    canary, watcher = await listen(worker, url("canary")), Watcher(worker)
    watcher.start()
    try:
        assert await canary.piece() == RING
        yield canary
    finally:
        watcher.stopping.set()
        await asyncio.to_thread(watcher.join)


@pytest.mark.django_db(transaction=True)
@in_a_loop
async def test_a_ring_is_heard_only_if_its_transaction_commits():
    def ring_twice():
        with suppress(ZeroDivisionError), transaction.atomic():
            doorbell.ring("undone")
            raise ZeroDivisionError
        with transaction.atomic():
            doorbell.ring("done", 7)

    worker = Streams(10)
    async with watched(worker):
        undone, done = await listen(worker, url("undone")), await listen(worker, url("done"))
        await with_the_database(ring_twice)
        assert await done.piece() == b"data: ring 7\n\n"
        assert undone.outgoing.empty()


def cut_off_the_watcher():
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("ALTER TABLE tables_ring RENAME TO away")
        else:
            cursor.execute(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
                "WHERE datname = current_database() AND pid <> pg_backend_pid()"
            )


def mend():
    if connection.vendor == "sqlite":
        connection.cursor().execute("ALTER TABLE away RENAME TO tables_ring")


@pytest.mark.django_db(transaction=True)
@in_a_loop
async def test_after_an_outage_every_stream_rings_and_the_watcher_goes_on(caplog):
    async with watched(Streams(10)) as visit:
        await with_the_database(cut_off_the_watcher)
        try:
            async with asyncio.timeout(60):
                while "wait for the database" not in caplog.text:
                    await asyncio.sleep(0.01)
        finally:
            await with_the_database(mend)
        assert await visit.piece() == RING
        await with_the_database(lambda: doorbell.ring("canary"))
        assert await visit.piece() == RING


@pytest.mark.django_db
def test_old_rings_are_not_kept(monkeypatch):
    monkeypatch.setattr(doorbell, "RINGS_KEPT", 3)
    monkeypatch.setattr(connection, "vendor", "sqlite")
    for _ in range(10):
        doorbell.ring("live:1")
    assert 3 <= Ring.objects.count() < 6
