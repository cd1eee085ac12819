from playwright.sync_api import expect

from tables.counting import services as casino
from tables.engine import VEGAS, dollars
from tables.simulator import Ramp
from tests.browser.helpers import PHONE, assert_accessible, assert_accessible_at_both_sizes, button
from tests.helpers import run_tasks, sit, stack_shoe
from tests.planner.helpers import PLANNER, SMALL_RAMP, save_ramp


def test_casino_practice_is_played_by_touch_to_its_report_card(open_page, alice):
    room = casino.start(alice, VEGAS, SMALL_RAMP, rounds=1, pace=0)
    stack_shoe(room.shoe, "8H 8D TH 8C 8S 9H 9D 9C 9S TD JD 8H")
    # A press aborts any poll that is under way, which htmx logs.
    page = open_page(alice, expect_errors=True, viewport=PHONE, has_touch=True, is_mobile=True)
    page.goto(room.table.get_absolute_url())
    button(page, "Bet").tap()
    page.locator("#stand").focus()
    page.keyboard.press("s")
    for _ in range(3):
        button(page, "Count down").click()
    assert_accessible(page)
    page.keyboard.press("Shift")
    button(page, "Check").tap()
    expect(page.locator("#word")).to_have_text("Right: the count is −3.")
    page.keyboard.press("Shift")
    button(page, "Report card").tap()
    expect(page.locator(".report-card .tag")).to_have_text(
        ["Passed", "Not tested", "Passed", "Passed"]
    )
    assert_accessible(page)


def test_a_visitor_plans_a_ramp_prints_it_and_sits_out_by_it(open_page):
    page = open_page(viewport=PHONE)
    page.goto(PLANNER)
    expect(page.locator("#verdict")).to_contain_text("Dealing")
    expect(button(page, "Save the ramp")).to_be_disabled()
    run_tasks()
    expect(page.locator("#verdict")).to_contain_text("This ramp wins")
    expect(page.locator("#verdict")).to_be_in_viewport(ratio=1)
    expect(page.get_by_label("Bet at 0")).to_have_value("5")

    lowest = page.get_by_label("Bet at −3 or less")
    lowest.fill("")
    lowest.press_sequentially("5000", delay=150)
    expect(page.locator("#verdict")).to_contain_text("This is a losing ramp")
    expect(lowest).to_be_focused()
    page.wait_for_url("**at_-3=5000*")
    page.get_by_label("It may sit out bad counts").check()
    button(page, "Best ramp").click()
    expect(lowest).to_have_value("0")
    assert_accessible_at_both_sizes(page)
    assert page.pdf().count(b"/Type /Page\n") == 1

    button(page, "Save and practise it").click()
    expect(page.locator("#offer")).to_contain_text("Sit out")
    page.get_by_label("Dealing").select_option("Fast")
    button(page, "Sit down").click()
    button(page, "Sit out").click()
    expect(page.get_by_label("Dealer’s hand")).to_be_visible()


def test_on_a_phone_the_ramps_bet_is_beside_deal(open_page, alice):
    save_ramp(alice, VEGAS, Ramp.of({0: dollars(15)}))
    sit(alice, practice=True)
    page = open_page(alice, viewport=PHONE)
    page.goto("/table/")
    expect(page.locator(".ramp-bet")).to_have_text("Your ramp says $15")
    ramp, deal = (page.locator(it).bounding_box() for it in (".ramp-bet", "#deal"))
    assert 0 < deal["y"] - ramp["y"] < 120
