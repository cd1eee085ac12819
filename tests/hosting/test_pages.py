"""No client can hold a thread that a move needs. Each test has one such thread."""

import itertools
import threading

import pytest
from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpResponse, StreamingHttpResponse
from django.urls import path

from blackjack_site import urls
from blackjack_site.front import pages
from tables.web.presses import STILL_WORKING
from tests.hosting.visits import PATIENCE, Visit, in_a_loop

pytestmark = [pytest.mark.urls(__name__), pytest.mark.django_db(transaction=True)]
export_may_go_on, download_closed = threading.Event(), threading.Event()
first_press_done = threading.Event()


def endless():
    try:
        yield from itertools.repeat(b"row\n")
    finally:
        download_closed.set()


def slow():
    export_may_go_on.wait(2 * PATIENCE)
    yield b"row\n"


def second_press(request):
    done = first_press_done.is_set()
    return HttpResponse(request.body, headers={} if done else {STILL_WORKING: "true"})


urlpatterns = [
    path("twice", second_press),
    path("", lambda request: HttpResponse(request.body or request.headers.get("X-Name", "page"))),
    path("endless", lambda request: StreamingHttpResponse(endless())),
    path("slow", lambda request: StreamingHttpResponse(slow())),
    *urls.urlpatterns,
]


@pytest.fixture
def serve(settings):
    settings.MIDDLEWARE = ["blackjack_site.guards.refuse_malformed"]
    export_may_go_on.clear()
    download_closed.clear()
    yield pages.Pages(WSGIHandler(), threads=1).serve
    export_may_go_on.set()


async def page_from(serve, **request):
    visit = Visit(serve, **request)
    return await visit.status(), await visit.piece()


@in_a_loop
async def test_a_body_arrives_whole_however_it_was_cut_up(serve):
    assert await page_from(serve, method="POST", upload=[b"a=", b"1"]) == (200, b"a=1")


@in_a_loop
async def test_an_upload_that_stalls_is_told_so(serve, monkeypatch):
    monkeypatch.setattr(pages, "UPLOAD_SECONDS", 0)
    assert await Visit(serve, method="POST", upload=[]).status() == 408


@in_a_loop
async def test_half_of_a_form_never_reaches_a_view(serve):
    visit = Visit(serve, method="POST", upload=[])
    visit.incoming.put_nowait({"type": "http.request", "body": b"bet=5", "more_body": True})
    visit.incoming.put_nowait({"type": "http.disconnect"})
    assert await visit.status() == 400


@in_a_loop
async def test_too_much_data_is_refused_without_reading_the_rest(serve):
    stated = Visit(serve, method="POST", headers=[("content-length", "65537")], upload=[])
    unstated = Visit(serve, method="POST", upload=[b"x" * 40_000] * 5)
    assert [await stated.status(), await unstated.status()] == [413, 413]
    assert unstated.incoming.qsize() == 3


@in_a_loop
async def test_an_underscore_cannot_forge_a_header(serve):
    assert await page_from(serve, headers=[("x-name", "a"), ("x_name", "b")]) == (200, b"a")


@in_a_loop
async def test_pages_and_other_downloads_go_on_beside_stalled_downloads(serve):
    stalled = [Visit(serve, "/endless") for _ in range(20)]
    for visit in stalled:
        assert (await visit.status(), await visit.piece()) == (200, b"row\n")
    assert await page_from(serve) == (200, b"page")
    assert await page_from(serve, path="/endless") == (200, b"row\n")


@in_a_loop
async def test_pages_go_on_beside_long_exports(serve):
    exports = [Visit(serve, "/slow") for _ in range(4)]
    assert [await visit.status() for visit in exports] == [200] * 4
    assert await page_from(serve) == (200, b"page")
    export_may_go_on.set()
    for visit in exports:
        assert [await visit.piece(), await visit.piece()] == [b"row\n", b""]


@in_a_loop
async def test_a_download_stops_when_its_client_goes(serve):
    visit = Visit(serve, "/endless")
    assert (await visit.status(), await visit.piece()) == (200, b"row\n")
    await visit.leave()
    assert download_closed.wait(PATIENCE)


@in_a_loop
async def test_a_head_request_makes_no_export(serve):
    assert await page_from(serve, path="/endless", method="HEAD") == (200, b"")


@in_a_loop
async def test_a_form_that_is_sent_twice_waits_for_the_first_off_the_threads(serve, monkeypatch):
    monkeypatch.setattr(pages, "PRESS_WAITS", [0.01] * 100 * PATIENCE)
    second = Visit(serve, "/twice", method="POST", upload=[b"a=1"])
    for _ in range(3):
        assert await page_from(serve) == (200, b"page")
    assert second.outgoing.empty()
    first_press_done.set()
    assert (await second.status(), await second.piece()) == (200, b"a=1")
