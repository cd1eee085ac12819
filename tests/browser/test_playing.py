import re

import pytest
from playwright.sync_api import expect

from tables.models import Round, Shoe
from tables.play.services import actions
from tables.play.services.seats import seat_of
from tests.browser.helpers import PHONE, button, stop_the_clock
from tests.helpers import PASSWORD, play_stacked, sit, stack


@pytest.fixture
def at_table(open_page, alice):
    def opener(cards, practice=False, **options):
        sit(alice, practice=practice)
        stack(alice, cards)
        page = open_page(alice, **options)
        page.goto("/table/")
        return page

    return opener


def redrawn_by(page, action):
    revision = page.locator("#moves [name=revision]")
    before = revision.input_value()
    action()
    expect(revision).not_to_have_value(before)


def cash_out(page):
    page.get_by_text("Cash out", exact=True).click()
    button(page, "Yes, cash out").click()


def focus_of(page):
    return page.evaluate("document.activeElement.id")


def test_from_sign_up_to_the_leaderboard_by_mouse(open_page):
    page = open_page()
    page.goto("/")
    page.get_by_role("link", name="Sign up").click()
    page.get_by_label("User name").fill("Newcomer")
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Sign up").click()
    page.get_by_role("button", name="The full casino game").click()
    page.wait_for_url("**/table/")

    loads = []
    page.on("framenavigated", loads.append)
    button(page, "$25 chip").click()
    button(page, "$5 chip").click()
    for _ in range(3):
        redrawn_by(page, button(page, "Deal").click)
        while not button(page, "Deal").count():
            redrawn_by(page, page.locator("#decline, #stand").click)
        expect(page.locator("#result")).to_be_visible()
    cash_out(page)
    expect(button(page, "Play again")).to_be_visible()
    assert loads == []
    assert [row.bet for row in Round.objects.all()] == [3000] * 3
    assert len(Shoe.objects.get().client_seed) == 20  # the browser's, not the server's

    page.get_by_role("link", name="See your rank").click()
    expect(page.get_by_role("row", name=re.compile("1 Newcomer"))).to_be_visible()


def test_a_split_is_played_by_keyboard_without_losing_focus(at_table):
    page = at_table("8S TD 8H 7C 3S 9H KD")
    page.locator("#bet").focus()
    page.keyboard.press("Control+A")
    page.keyboard.type("20")
    redrawn_by(page, lambda: page.keyboard.press("Enter"))
    assert focus_of(page) == "moves"
    for _ in range(4):
        page.keyboard.press("Tab")
    assert focus_of(page) == "split"
    redrawn_by(page, lambda: page.keyboard.press("Enter"))
    assert focus_of(page) == "moves"
    redrawn_by(page, lambda: page.keyboard.press("d"))
    expect(page.locator("#announcer")).to_contain_text("Hand 2 to play")
    assert focus_of(page) == "moves"
    redrawn_by(page, lambda: page.keyboard.press("s"))
    assert focus_of(page) == "deal"
    expect(page.locator("#announcer")).to_contain_text("you win $60")


def test_insurance_takes_the_focus_and_its_hotkeys(at_table):
    page = at_table("KS 5D 9H AC")
    redrawn_by(page, lambda: page.keyboard.press("Enter"))
    assert focus_of(page) == "insurance"
    redrawn_by(page, lambda: page.keyboard.press("i"))
    expect(page.get_by_text("The $2.50 insurance is lost")).to_be_visible()
    assert focus_of(page) == "moves"


def test_a_round_is_played_by_touch(at_table):
    page = at_table("KS 9D QH 9C", viewport=PHONE, has_touch=True, is_mobile=True)
    for name in ("$100 chip", "$100 chip", "Deal", "Stand"):
        button(page, name).tap()
    expect(page.locator("#result")).to_contain_text("You win $200")


def test_a_round_is_played_without_javascript(at_table):
    page = at_table("KS 9D QH AC 2S 9H", java_script_enabled=False)
    for name in ("$25 chip", "$5 chip", "Deal", "No insurance", "Stand"):
        button(page, name).click()
    expect(page.locator("#result")).to_contain_text("your $30 comes back")
    cash_out(page)
    button(page, "Play again").click()
    expect(page.get_by_text("Place your bet")).to_be_visible()


def test_the_second_half_of_a_double_click_is_no_move(at_table, alice):
    page = at_table("2S TD 3H 7C 2D 2H")
    button(page, "Deal").click()
    button(page, "Hit").hover()
    expect(button(page, "Hit")).to_be_enabled()
    redrawn_by(page, lambda: (page.mouse.down(), page.mouse.up()))
    page.mouse.down(click_count=2), page.mouse.up(click_count=2)
    redrawn_by(page, button(page, "Stand").click)
    assert seat_of(alice).game.round.moves == ["hit", "stand"]


def test_the_result_and_the_bankroll_wait_for_the_dealer(at_table):
    page = at_table("KS 2D QH 3C 4S 5S 9S", reduced_motion="no-preference")
    button(page, "Deal").click()
    expect(page.locator(".bankroll dd")).to_have_text("$995")
    stop_the_clock(page)
    redrawn_by(page, button(page, "Stand").click)
    totals = []
    while page.locator("#table.dealing").count():
        assert page.locator(".bankroll dd").inner_text() == "$995"
        expect(page.locator(".callout")).to_have_css("opacity", "0")
        assert button(page, "Deal").count() == 0
        totals.append(page.locator(".dealer .total").inner_text())
        page.clock.run_for(130)
    assert list(dict.fromkeys(totals)) == ["3", "5", "9", "14", "23"]
    expect(page.locator(".bankroll dd")).to_have_text("$1,005")
    expect(page.locator(".callout")).to_have_css("opacity", "1")
    expect(page.locator(".paying .winnings")).to_have_css("animation-name", "pay")
    page.locator(".felt").click()
    expect(page.locator(".wager")).to_be_hidden()


def test_nothing_that_is_still_to_come_can_be_pressed(at_table, alice):
    page = at_table("KS 5D 9H AC 9S 9D", reduced_motion="no-preference")
    stop_the_clock(page)
    redrawn_by(page, button(page, "Deal").click)
    expect(button(page, "Insure")).to_have_count(0)
    page.keyboard.press("i")
    page.locator(".felt").click()
    redrawn_by(page, button(page, "No insurance").click)
    page.locator(".felt").click()
    redrawn_by(page, lambda: page.keyboard.press("s"))
    expect(button(page, "Deal")).to_have_count(0)
    page.keyboard.press("Enter")
    page.keyboard.press("h")
    expect(page.locator("#table.dealing")).to_have_count(0)
    redrawn_by(page, button(page, "Shuffle").click)
    assert Round.objects.get().to_round().moves == ["decline", "stand"]


def test_a_clicked_bet_outlasts_a_shuffle_and_enter_deals_it(at_table):
    page = at_table("")
    button(page, "$25 chip").click()
    assert focus_of(page) == "deal"
    redrawn_by(page, button(page, "Shuffle").click)
    redrawn_by(page, lambda: page.keyboard.press("Enter"))
    assert Round.objects.get().bet == 2500


def test_chips_stack_in_the_circle_and_a_dimmed_move_says_why(at_table):
    page = at_table("6S 9D 5H 7C")
    for name in ("$100 chip", "$25 chip", "$5 chip", "Undo"):
        button(page, name).click()
    expect(page.locator("#ring .chip")).to_have_class(["chip chip-100", "chip chip-25"])
    button(page, "×2").click()
    expect(page.locator("#bet")).to_have_value("250")
    button(page, "$500 chip").click()
    expect(page.locator("#problem")).to_have_text("The most you can bet is $500.")
    redrawn_by(page, button(page, "Deal").click)
    assert Round.objects.get().bet == 50_000
    page.keyboard.press("p")
    expect(page.locator("#problem")).to_contain_text("two cards of equal value")


def test_enter_twice_places_one_bet_after_an_instant_result(at_table):
    page = at_table("AS 9D KH 7C")
    stop_the_clock(page)
    redrawn_by(page, lambda: page.keyboard.press("Enter"))
    assert focus_of(page) == "deal"
    page.keyboard.press("Enter")
    redrawn_by(page, button(page, "Shuffle").click)
    assert Round.objects.count() == 1


def test_reduced_motion_moves_nothing(at_table):
    page = at_table("KS 2D QH 3C")
    redrawn_by(page, button(page, "Deal").click)
    assert page.evaluate("document.getAnimations().length") == 0
    expect(page.locator("#table.dealing")).to_have_count(0)


def test_options_and_opened_panels_are_remembered(at_table):
    page = at_table("KS 2D QH 3C", practice=True)
    page.evaluate("window.sounds = 0; AudioBufferSourceNode.prototype.start = () => sounds++; 0")
    button(page, "$5 chip").click()
    assert page.evaluate("sounds") == 0
    page.get_by_text("Hi-Lo count").click()
    page.get_by_text("Options").click()
    page.get_by_label("Dealing speed").select_option("Fast")
    page.get_by_label("Hotkeys").uncheck()
    button(page, "Yes").click()
    assert page.evaluate("sounds") > 0
    page.reload()
    expect(page.get_by_text("Play with sound?")).to_be_hidden()
    assert page.evaluate("getComputedStyle(deal, '::after').display") == "none"
    redrawn_by(page, button(page, "Deal").click)
    expect(page.get_by_label("Sounds")).to_be_checked()
    expect(page.get_by_label("Dealing speed")).to_have_value("120")
    expect(page.get_by_text("Running count")).to_be_visible()
    expect(page.locator("#unseen")).to_be_hidden()


def test_a_second_tab_takes_the_title_and_rules_of_the_table_it_catches_up_with(at_table, alice):
    page = at_table("")
    actions.cash_out(seat_of(alice))
    sit(alice, "downtown")
    button(page, "Deal").click()
    expect(page).to_have_title(re.compile("Downtown"))
    expect(page.locator("#rules")).to_contain_text("Dealer hits soft 17")
    expect(page.locator(".notice")).to_contain_text(["changed nothing"])
    redrawn_by(page, button(page, "Shuffle").click)
    expect(page.get_by_text("changed nothing")).to_have_count(0)


def test_a_lost_connection_shows_a_message_and_play_goes_on(at_table):
    page = at_table("KS 9D QH 9C", expect_errors=True)
    page.route("**/table/", lambda route: route.abort(), times=1)
    button(page, "Deal").click()
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    button(page, "Deal").click()
    expect(button(page, "Stand")).to_be_enabled()
    expect(page.get_by_role("alert")).to_be_hidden()


def test_an_expired_login_comes_back_to_the_same_hand(open_page, alice, settings):
    sit(alice)
    play_stacked(alice, "KS 9D QH 9C")
    page = open_page(alice)
    page.goto("/table/")
    page.context.clear_cookies(name=settings.SESSION_COOKIE_NAME)
    button(page, "Stand").click()
    page.get_by_label("User name").fill("alice")
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Log in").click()
    button(page, "Stand").click()
    expect(page.locator("#result")).to_contain_text("You win $10")
