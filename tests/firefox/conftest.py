"""Playwright needs a Firefox of its own making, so these tests use Mozilla's driver, Marionette."""

import shutil

import pytest

from tests.hosting.processes import free_port

marionette = pytest.importorskip("marionette_driver.marionette", reason="Firefox needs Marionette")

from tests.firefox.window import Window  # noqa: E402

PREFERENCES = {
    "devtools.console.stdout.content": True,
    "network.proxy.type": 0,
    # Nobody sees the frames, and each is painted without a GPU.
    "layout.frame_rate": 8,
    "dom.ipc.processPrelaunch.enabled": False,
}


@pytest.fixture(scope="package")
def log(tmp_path_factory):
    return tmp_path_factory.mktemp("firefox") / "console.log"


@pytest.fixture(scope="package")
def firefox(log):
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    if not path:
        pytest.skip("Firefox is not on PATH")
    browser = marionette.Marionette(
        app="fxdesktop",
        bin=path,
        port=free_port(),
        headless=True,
        gecko_log=str(log),
        prefs=PREFERENCES,
    )
    try:
        browser.start_session()
        browser.set_window_rect(width=1280, height=900)
        yield browser
    finally:
        browser.cleanup()


@pytest.fixture
def window(firefox, log, live_server, seeded_shoes):
    """With no cookies. An error in one of the site's scripts fails the test."""
    seen = len(log.read_text())
    yield Window(firefox, live_server.url)
    firefox.delete_all_cookies()
    firefox.navigate("about:blank")
    lines = log.read_text()[seen:].splitlines()
    assert [line for line in lines if f"JavaScript error: {live_server.url}" in line] == []
