"""doorbell.js on a bare page, with a clock and streams that the test drives."""

import pytest

from tests.browser.helpers import stop_the_clock

PAGE = """
<script src="/static/django_htmx/htmx-2.min.js"></script>
<script type="module" src="/static/web/doorbell.js"></script>
<script type="module" src="/static/web/site.js"></script>
<div id="trouble" hidden><span></span></div>
<link rel="icon" href="data:,">
<p {attributes} hx-get="/partial" hx-trigger="ring" hx-swap="none"></p>
"""
STAND_INS = """
window.streams = [];
window.EventSource = class {
  constructor() { streams.push(this); }
  close() { this.closed = true; }
};
window.rings = 0;
document.addEventListener("htmx:beforeSend", () => rings++);
"""
HIDE = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


class Door:
    def __init__(self, page, attributes):
        self.page, self.status = page, 204
        self.body = PAGE.format(attributes=attributes)
        page.route("**/door", self.serve)
        page.route("**/partial", self.answer)
        stop_the_clock(page)
        page.add_init_script(STAND_INS)
        page.goto("/door")

    def serve(self, route):
        route.fulfill(body=self.body, content_type="text/html")

    def answer(self, route):
        route.fulfill(status=self.status)

    def rings_from(self, script="", wait=0):
        """How many there are once their requests have been answered."""
        self.page.evaluate(f"rings = 0; {script}")
        self.page.clock.run_for(wait)
        self.page.locator(".htmx-request").wait_for(state="detached")
        return self.page.evaluate("rings")

    @property
    def open_streams(self):
        return self.page.evaluate("streams.filter((stream) => !stream.closed).length")


def say(data):
    return f"streams.at(-1).onmessage({{ data: '{data}' }});"


@pytest.fixture
def door(open_page):
    return lambda attributes, **options: Door(open_page(**options), attributes)


def test_a_stream_replaces_polling_for_as_long_as_it_works(door):
    page = door('data-doorbell="/stream"', expect_errors=True)
    assert page.rings_from(say("alive"), wait=10_000) == 0
    # The second and third come while the first is being fetched.
    assert page.rings_from(say("ring") * 3) == 2

    page.status = 503
    assert page.rings_from(say("ring")) == 1
    assert page.page.locator("#trouble").is_visible()
    page.status = 204
    assert [page.rings_from(wait=2000), page.rings_from(wait=2000)] == [1, 0]
    assert page.page.locator("#trouble").is_hidden()

    assert page.rings_from("streams.at(-1).onerror()", wait=2000) == 1
    assert page.open_streams == 0
    page.rings_from(wait=6000)
    assert page.open_streams == 1
    assert page.rings_from(say("alive"), wait=40_000) == 0
    # It has fallen silent without an error.
    assert page.rings_from(wait=12_000) == 1

    submit = "document.body.dispatchEvent(new Event('submit', { bubbles: true }));"
    assert page.rings_from(submit + say("ring"), wait=4000) == 0
    assert page.rings_from(wait=2000) == 1  # The page has not left after all.

    page.page.evaluate(HIDE, True)
    assert (page.open_streams, page.rings_from(wait=60_000)) == (0, 0)
    page.page.evaluate(HIDE, False)
    assert page.open_streams == 1


def test_a_ring_for_the_revision_that_a_page_shows_fetches_nothing(door):
    page = door('data-doorbell="/stream" data-revision="9"')
    rings = ["ring 8", "ring 9", "ring 10", "ring"]
    assert [page.rings_from(say(ring)) for ring in rings] == [0, 0, 1, 1]
    # Each comes while a request is under way, as the ring for the page's own press does.
    assert page.rings_from(say("ring") + say("ring 9")) == 1
    assert page.rings_from(say("ring") + say("ring 10") + say("ring 9")) == 2


def test_without_a_stream_the_page_polls_and_keeps_its_deadline(door):
    page = door('data-doorbell="" data-due="500" data-background')
    assert [page.rings_from(wait=wait) for wait in (400, 200, 1000, 500)] == [0, 1, 0, 1]
    page.page.evaluate(HIDE, True)
    assert page.rings_from(wait=2000) == 1
    assert page.page.evaluate("streams.length") == 0


def test_a_deadline_is_asked_about_until_the_page_is_redrawn(door):
    page = door('data-doorbell="" data-poll="0" data-due="500"')
    assert [page.rings_from(wait=wait) for wait in (600, 1500, 2000)] == [1, 1, 1]


def test_a_page_may_poll_slowly_or_never_and_still_looks_when_it_wakes(door):
    page = door('data-doorbell="" data-poll="10000"')
    assert [page.rings_from(wait=wait) for wait in (9000, 2000, 8000)] == [0, 1, 0]
    page = door('data-doorbell="" data-poll="0"')
    assert page.rings_from(wait=60_000) == 0
    page.page.clock.set_system_time(600)
    assert page.rings_from(wait=2000) == 1
    assert page.rings_from("dispatchEvent(new Event('online'))") == 1


def test_only_the_latest_four_windows_hold_a_stream_and_the_others_poll(door):
    first = door('data-doorbell="/stream"')
    first.rings_from(say("alive"))
    windows = [first.page.context.new_page() for _ in range(6)]
    for window in windows:
        window.route("**/door", first.serve)
        window.route("**/partial", first.answer)
        window.add_init_script(STAND_INS)
        window.goto("/door")
    assert first.rings_from(wait=2000) == 1
    held = "streams.some((stream) => !stream.closed)"
    assert [it.evaluate(held) for it in (first.page, *windows)] == [False] * 3 + [True] * 4
    windows.pop().evaluate(HIDE, True)
    first.rings_from(wait=2000)
    assert windows[1].evaluate(held)
