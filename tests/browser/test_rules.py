from playwright.sync_api import expect

from tables.engine import Rules
from tables.models import Match, SavedRules
from tests.browser.helpers import PHONE, assert_accessible, button
from tests.helpers import run_tasks


def test_on_a_phone_a_casinos_game_is_entered_priced_saved_and_played(open_page, alice):
    page = open_page(alice, viewport=PHONE)
    page.goto("/")
    page.get_by_role("link", name="Custom table").click()
    edge = page.locator("#house-edge")
    button(page, "Downtown").click()
    expect(edge).to_contain_text("House edge 0.38%")

    page.get_by_label("6:5").check()
    page.get_by_label("No hole card").check()
    page.get_by_label("Once").check()
    expect(page.locator("[data-rule=blackjack_pays]")).to_contain_text("costs 1.37%")
    expect(page.locator("[data-rule=max_hands]")).to_contain_text("costs 0.04%")
    expect(edge).to_be_in_viewport()
    for rule in ("Dealer peeks", "Resplit aces", "No surrender against an ace"):
        expect(page.get_by_label(rule)).to_be_hidden()

    page.get_by_label("Minimum bet").fill("2,500")
    page.get_by_label("Name").fill("The Lucky Lady")
    expect(edge).to_contain_text("2 things to correct")
    assert_accessible(page)
    page.get_by_label("Minimum bet").fill("25")
    page.get_by_label("Name").press("Enter")
    expect(page.get_by_role("heading", name="The Lucky Lady")).to_be_visible()
    assert_accessible(page)
    button(page, "Sit down").click()
    expect(button(page, "Deal")).to_be_visible()
    assert alice.sessions.get().to_table() == SavedRules.objects.get().to_table()
    assert alice.sessions.get().to_table().rules.no_hole_card


def test_without_javascript_rules_hide_and_the_edge_is_a_press_away(open_page, alice):
    page = open_page(alice, java_script_enabled=False)
    page.goto("/matches/new/")
    expect(page.get_by_label("6:5")).to_be_hidden()
    page.get_by_label("Table", exact=True).select_option("custom")
    page.get_by_label("Surrender", exact=True).uncheck()
    expect(page.get_by_label("No surrender against an ace")).to_be_hidden()
    button(page, "Update").click()
    expect(page.locator("[data-rule=surrender]")).to_contain_text("costs 0.07%")
    page.get_by_label("Rounds").press("Enter")
    expect(page.get_by_role("textbox", name="Link")).to_be_visible()
    assert Match.objects.get().to_table().rules == Rules(surrender=False)


def test_new_rules_are_worked_out_by_a_task_and_enter_then_sits_down(open_page, alice, slow_solver):
    page = open_page(alice)
    page.goto("/rules/?table=classic")
    page.get_by_label("7:5").check()
    expect(page.locator("#house-edge progress")).to_be_visible()
    run_tasks()
    expect(page.locator("[data-rule=blackjack_pays]")).to_contain_text("costs 0.4")

    page.get_by_label("Maximum bet").press("Enter")
    expect(page.get_by_role("heading", name="Working out these rules")).to_be_visible()
    assert_accessible(page)
    run_tasks()
    expect(button(page, "Deal")).to_be_visible()
    assert alice.sessions.get().to_table().rules.blackjack_pays == "7:5"
    page.go_back()
    expect(page.get_by_role("heading", name="Custom table")).to_be_visible()
