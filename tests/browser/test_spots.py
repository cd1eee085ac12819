"""Three hands and side bets, in a browser."""

from contextlib import ExitStack

from playwright.sync_api import expect

from tables.engine import Bet, Move, SideBet, dollars
from tables.models import Round
from tables.play.services import actions
from tests.browser.helpers import PHONE, assert_accessible, button, press_again, stop_the_clock
from tests.browser.test_looks import FAULTS, screens
from tests.browser.test_playing import redrawn_by
from tests.helpers import sit, stack
from tests.hosting.processes import RELEASES, Install, announced_port

# 8s that split, 19 and a blackjack, against an ace. The dealer ends on soft 18.
CARDS = "8S TH AS 5D 8H 9H KH AC 3S TD 9S 2H"
STACK = (
    "from tests.helpers import stack; from tables.models import Player; "
    f"stack(Player.objects.latest('pk'), '{CARDS}')"
)
# Each spot splits, and the first does so three times.
EIGHT_HANDS = "8S 7S 9S TD 8H 7S 9D 8D 8C 8S 2S 5H 3D KD TC TH 2C 2D 3C 4H 5S TS KC 9C"


def circle(page, name):
    return page.get_by_role("radio", name=name, exact=True)


def place(page, name, *chips):
    circle(page, name).click()
    for chip in chips:
        button(page, f"${chip} chip").click()


def with_side_bets(player):
    player.side_bets = "pairs 21+3"
    player.save()
    return player


def test_three_hands_with_a_split_insurance_and_side_bets_outlast_a_restart(browser, tmp_path):
    with ExitStack() as cleanup:
        install = Install(tmp_path, cleanup)
        install.restore(RELEASES[-1])
        port = announced_port(server := install.serve())
        options = {"base_url": f"http://127.0.0.1:{port}", "reduced_motion": "reduce"}
        page = cleanup.enter_context(browser.new_context(viewport=PHONE, **options)).new_page()
        page.goto("/")
        page.locator("form[action^='/guest/'] button").first.click()
        page.wait_for_url("**/table/")
        install.run("shell", "-c", STACK)

        page.locator("#options summary").click()
        for name in ("Perfect Pairs", "21+3"):
            page.get_by_role("checkbox", name=name).check()
            expect(circle(page, name)).to_be_attached()
        page.keyboard.press("Escape")
        place(page, "Left circle", 25)
        place(page, "Perfect Pairs on the left", 5)
        expect(page.locator("#pays-pairs")).to_contain_text("$6.11 per $100")
        place(page, "21+3", 1)
        place(page, "Right circle", 100)
        redrawn_by(page, button(page, "Deal").click)
        expect(page.locator(".bankroll dd")).to_have_text("$899")
        expect(page.locator("#insurance")).to_contain_text("Insure hand 1 for $12.50?")
        for key in "inip":
            redrawn_by(page, lambda key=key: press_again(page, key))

        server.terminate()
        server.wait()
        announced_port(install.start("serve", "--port", port, "--workers", 1))
        redrawn_by(page, lambda: press_again(page, "d"))
        page.reload()
        expect(page.get_by_role("group", name="Your hand 2, to play")).to_contain_text("17")
        expect(page.locator(".side")).to_have_text(["Pairs +$30", "21+3 −$1"])
        for key in "ss":
            redrawn_by(page, lambda key=key: press_again(page, key))
        expect(page.locator(".outcome")).to_have_text(["Win", "Lose", "Win", "Even money"])
        expect(page.locator(".other-bets")).to_be_visible()
        expect(page.locator(".other-bets")).to_have_text(
            "The $12.50 insurance is lost. Side bets win $29."
        )
        expect(page.locator(".bankroll dd")).to_have_text("$1,146.50")
        expect(page.get_by_label("Right hand in $")).to_have_value("100")


def test_three_hands_that_have_all_split_fit_every_screen(open_page, alice):
    sit(with_side_bets(alice))
    seat, page, faults = stack(alice, EIGHT_HANDS), open_page(alice), {}

    def look(state):
        page.goto("/table/")
        for screen in screens(page):
            faults[state, screen] = page.evaluate(FAULTS)
            assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
            if screen == "small phone":
                assert_accessible(page)
                cards = page.locator(".mine .active .card").all()
                assert all(card.bounding_box()["width"] >= 34 for card in cards)

    sides = dict.fromkeys(SideBet, dollars(5))
    actions.deal(seat, [Bet(dollars(amount), sides) for amount in (25, 10, 100)])
    moves = "split split split hit stand hit stand stand split hit hit hit stand stand split"
    for move in moves.split():
        actions.make_move(seat, Move(move))
    assert len(seat.game.round.hands) == 8
    look("in play")
    while seat.game.in_round:
        actions.make_move(seat, Move.STAND)
    look("settled")
    assert {where: found for where, found in faults.items() if found} == {}


def test_circles_are_chosen_by_keyboard_and_undo_covers_them_all(open_page, alice):
    sit(alice)
    page = open_page(alice)
    page.goto("/table/")
    expect(page.get_by_label("Left hand in $")).to_be_hidden()
    circle(page, "Middle circle").press("ArrowLeft")
    page.keyboard.press("Tab")
    page.keyboard.type("12")
    button(page, "×2").press("Enter")
    expect(page.locator("#announcer")).to_contain_text("Left circle $24. Middle circle $10.")
    button(page, "Clear this circle").press("Enter")
    expect(page.locator("#announcer")).to_contain_text("Bet $10.")
    for _ in range(2):
        button(page, "Undo").press("Enter")
    redrawn_by(page, lambda: button(page, "Deal").press("Enter"))
    assert [spot.bet for spot in Round.objects.get().to_round().spots] == [1200, 500]


def test_two_hands_and_a_side_bet_without_javascript(open_page, alice):
    sit(alice)
    stack(alice, "KS 9S 9D QH 9S 9C")
    page = open_page(alice, java_script_enabled=False)
    page.goto("/table/")
    page.locator("#options summary").click()
    page.get_by_role("checkbox", name="Perfect Pairs").check()
    button(page, "Save").click()
    place(page, "Right circle", 25)
    place(page, "Perfect Pairs on the right", 1, 1)
    for name in ("Deal", "Stand", "Stand"):
        button(page, name).click()
    expect(page.locator("#result")).to_contain_text("Perfect Pairs wins $50: perfect pair.")
    expect(page.locator(".bankroll dd")).to_have_text("$1,055")


def test_a_side_bet_shows_its_stake_until_its_moment(open_page, alice):
    sit(with_side_bets(alice))
    stack(alice, "8S 5D 8H 7C")
    page = open_page(alice, reduced_motion="no-preference")
    page.goto("/table/")
    place(page, "Perfect Pairs", 5)
    stop_the_clock(page)
    redrawn_by(page, button(page, "Deal").click)
    expect(page.locator(".side")).to_have_text("Pairs $5", use_inner_text=True)
    expect(page.locator(".prize")).to_be_hidden()
    page.clock.run_for(1100)
    expect(page.locator(".side")).to_have_text("Pairs +$30", use_inner_text=True)
    expect(page.locator(".prize")).to_have_css("animation-name", "prize")
    page.clock.run_for(1500)
    expect(page.locator(".prize")).to_be_hidden()
    expect(page.locator(".callout")).to_contain_text("Perfect Pairs wins $30: mixed pair.")


def test_a_small_phone_shows_the_best_move_and_a_hint_without_scrolling(open_page, alice):
    sit(alice, practice=True)
    actions.deal(stack(alice, "8S 5D 8H 7C"), dollars(10))
    page = open_page(alice)
    page.goto("/table/")
    for screen in screens(page):
        best = page.locator(".values .best" if screen == "desktop" else ".best-move")
        expect(best).to_be_in_viewport(ratio=1)
        expect(best).to_contain_text("Split")
    page.keyboard.press("?")
    expect(page.locator("#advice")).to_contain_text("Split Two hands")
    expect(button(page, "Split")).to_have_css("opacity", "1")
    expect(button(page, "Hit")).to_have_css("opacity", "0.6")
    assert_accessible(page)
