import os
import shutil

import pytest
from django.conf import settings
from django.contrib.staticfiles import handlers
from django.views.decorators.cache import cache_control

from tests.helpers import client_of

playwright = pytest.importorskip("playwright.sync_api", reason="Chromium needs Playwright")

from tests.browser.helpers import DESKTOP  # noqa: E402

# The headless shell has no window to draw, and takes far less CPU.
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
# Pages are laid out, animated and printed, but never painted. Leave these out to take a screenshot.
NO_PIXELS = ["--disable-gpu", "--force-gpu-mem-available-mb=0"]

# Only a failure waits this long. A page that polls needs more than the default on a busy machine.
playwright.expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def browser():
    # Playwright keeps an event loop running, which Django would take for async code.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
    with playwright.sync_playwright() as driver:
        found = filter(None, map(shutil.which, CHROMIUMS))
        try:
            chromium = driver.chromium.launch(executable_path=next(found, None), args=NO_PIXELS)
        except playwright.Error:
            pytest.skip("Chromium is not on PATH, and Playwright has none of its own")
        yield chromium
    del os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"]


def is_fault(line):
    """htmx logs these two when a press overtakes a poll. A failed request logs more."""
    return line.type == "error" and not line.text.startswith(
        ("htmx:afterRequest", "htmx:sendAbort")
    )


@pytest.fixture(autouse=True)
def _cached_static_files(monkeypatch):
    """As under `serve`. Otherwise each page would fetch every style and script again."""
    monkeypatch.setattr(handlers, "serve", cache_control(max_age=600)(handlers.serve))


@pytest.fixture
def open_page(browser, live_server, seeded_shoes):
    """Open a window, logged in as `player` if given. A console error fails the test."""
    contexts, errors = [], []

    def opener(player=None, *, expect_errors=False, **options):
        options = {"viewport": DESKTOP, "reduced_motion": "reduce", **options}
        contexts.append(context := browser.new_context(base_url=live_server.url, **options))
        if player:
            client = client_of(player)
            login = {"name": settings.SESSION_COOKIE_NAME, "value": client.session.session_key}
            context.add_cookies([{**login, "url": live_server.url}])
        page = context.new_page()
        page.on("pageerror", errors.append)
        if not expect_errors:
            page.on("console", lambda line: is_fault(line) and errors.append(line.text))
        return page

    yield opener
    for context in contexts:
        context.close()
    assert errors == []
