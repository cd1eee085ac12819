import pytest
from axe_playwright_python.sync_playwright import Axe

DESKTOP = {"width": 1280, "height": 720}
PHONE = {"width": 375, "height": 667}
WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]

both_sizes = pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def assert_accessible(page):
    """No WCAG 2.2 AA violation, and no sideways scrolling."""
    # Loading axe is a third of its work, so each page loads it once.
    axe = Axe("") if page.evaluate("'axe' in window") else Axe()
    results = axe.run(page, options={"runOnly": WCAG_22_AA, "resultTypes": ["violations"]})
    assert results.violations_count == 0, f"{page.url}\n{results.generate_report()}"
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url


def assert_accessible_at_both_sizes(page):
    for size in (PHONE, DESKTOP):
        page.set_viewport_size(size)
        assert_accessible(page)


def stop_the_clock(page):
    """Its timers then run only by `page.clock.run_for`."""
    page.clock.install(time=0)
    page.clock.pause_at(60)


def press_again(page, key):
    """Press a key that has just sent a form, as one who means it: another key ends the guard."""
    page.keyboard.press("Shift")
    page.keyboard.press(key)
