from axe_playwright_python.sync_playwright import Axe

DESKTOP = {"width": 1280, "height": 720}
PHONE = {"width": 375, "height": 667}
WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def assert_accessible(page):
    """No WCAG 2.2 AA violation, and no sideways scrolling."""
    results = Axe().run(page, options={"runOnly": WCAG_22_AA, "resultTypes": ["violations"]})
    assert results.violations_count == 0, f"{page.url}\n{results.generate_report()}"
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url


def press_again(page, key):
    """Press a key that has just sent a form, as one who means it: another key ends the guard."""
    page.keyboard.press("Shift")
    page.keyboard.press(key)
