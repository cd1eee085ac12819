import re

from playwright.sync_api import expect

from tests.browser.helpers import PHONE, assert_accessible, both_sizes, button


def heading(page, name):
    return page.get_by_role("heading", name=name, exact=True)


def printed_pages(page, paper):
    return len(re.findall(rb"/Type /Page\b", page.pdf(format=paper)))


@both_sizes
def test_the_keyboard_opens_and_closes_a_square(open_page, viewport):
    page = open_page(viewport=viewport)
    page.goto("/strategy/")
    page.focus("#pair-9-10")
    for key in ("ArrowUp", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(heading(page, "A pair of 8s against an ace")).to_be_in_viewport()
    expect(page).to_have_url(re.compile("cell=pair-8-1$"))
    square, values = (page.locator(it).bounding_box() for it in ("#pair-8-1", ".opened"))
    assert square["y"] + square["height"] < values["y"] or square["x"] < values["x"]
    assert_accessible(page)

    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Close")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator(".opened")).to_have_count(0)
    expect(page.locator("#pair-8-1")).to_be_focused()


def test_custom_rules_give_a_chart_that_prints_on_one_page(open_page):
    page = open_page()
    page.goto("/strategy/")
    page.get_by_role("link", name="Custom").click()
    page.get_by_text("Rare rules").click()
    for rule in ("Dealer hits soft 17", "Any 21 ties any 21", "Dealer always plays"):
        page.get_by_label(rule).check()
    button(page, "Compute the chart").click()
    expect(page.locator("#hard-17-1")).to_have_text("Rs")
    for paper in ("A4", "Letter"):
        assert printed_pages(page, paper) == 1


def test_custom_indices_are_worked_out_in_the_page_and_print_on_two(task_worker, open_page):
    page = open_page(viewport=PHONE)
    page.goto("/strategy/?charlie=5&dealer_hits_soft_17=on")
    assert printed_pages(page, "Letter") == 1
    page.get_by_role("link", name="Top 20 indices").click()
    expect(page.get_by_role("cell", name="Insure at +3 or more")).to_be_visible(timeout=30_000)
    assert_accessible(page)
    assert printed_pages(page, "Letter") == 2


def test_without_javascript_a_square_leads_on_to_the_calculator(open_page):
    page = open_page(java_script_enabled=False)
    page.goto("/strategy/?table=classic")
    page.click("#hard-16-10")
    page.get_by_role("link", name="9,7").click()
    expect(heading(page, "16 against a 10: hit")).to_be_visible()


@both_sizes
def test_a_slip_is_named_and_the_answer_is_on_the_first_screen(open_page, viewport):
    page = open_page(viewport=viewport)
    page.goto("/odds/?table=custom")
    page.get_by_label("Your cards").fill("16")
    page.get_by_label("Dealer’s card").fill("a")
    button(page, "Calculate").click()
    expect(page.get_by_text("is a total, not a card")).to_be_in_viewport()
    assert_accessible(page)

    page.get_by_label("Your cards").fill("8♠ 8♥")
    page.keyboard.press("Enter")
    expect(heading(page, "A pair of 8s against an ace: split")).to_be_in_viewport()
    assert_accessible(page)


def test_on_a_phone_a_tab_keeps_the_cards_and_changes_something_in_view(open_page):
    page = open_page(viewport=PHONE, java_script_enabled=False)
    page.goto("/odds/")
    page.get_by_label("Your cards").fill("a king and a 6")
    page.get_by_label("Dealer’s card").fill("A")
    button(page, "Downtown").click()
    expect(heading(page, "16 against an ace: hit")).to_be_in_viewport()
    expect(page.get_by_text("First, decline insurance")).to_be_in_viewport()
    button(page, "Custom").click()
    expect(page.get_by_label("Decks")).to_be_in_viewport()
