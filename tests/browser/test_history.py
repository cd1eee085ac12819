import json
from pathlib import Path

from playwright.sync_api import expect

from tables.engine import Rules, Stakes, Table
from tables.engine.verifying import verify
from tables.models import CUSTOM
from tests.browser.helpers import PHONE, assert_accessible_at_both_sizes, button
from tests.helpers import make_player, play_stacked, sit
from tests.history.helpers import finished_session, greedily

HIGH_STAKES = Table(CUSTOM, "Custom table", Rules(decks=1), Stakes(100_000_000, 100, 100_000_000))


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def test_a_player_with_a_long_name_and_large_sums_walks_their_history(open_page):
    player = make_player("W" * 20)
    finished_session(player, "classic")
    finished_session(player, HIGH_STAKES, 4, choose=greedily, bet=111_111, client_seed="W" * 64)
    page = open_page(player)
    page.goto("/history/")
    assert_accessible_at_both_sizes(page)
    with page.expect_download() as download:
        link(page, "Export JSON").click()
    assert verify(json.loads(Path(download.value.path()).read_text())).rounds == 5

    page.get_by_label("Table").select_option("custom")
    expect(link(page, "Classic session")).to_be_hidden()
    assert "table=custom" in page.url
    shoe = player.rounds.latest("pk").shoe_id
    for name in ("Profile", "Sessions", "Custom table", "Check the shuffles", f"Shoe #{shoe}"):
        link(page, name).click()
        page.wait_for_load_state()
        for fold in page.locator(".more > summary").all():
            fold.click()
        assert_accessible_at_both_sizes(page)
    expect(page.get_by_role("heading", name="Never dealt")).to_be_visible()

    page.goto("/leaderboard/?table=classic")
    link(page, player.username).click()
    expect(page.get_by_role("heading", name="Winnings")).to_be_visible()
    assert_accessible_at_both_sizes(page)


def test_a_round_is_stepped_through_by_keyboard_and_then_shared(open_page):
    player = make_player("Alice")
    sit(player, practice=True)
    seat = play_stacked(player, "8S 7D 8H AC 3S KS 9H", "insure", "split", "double", "stand")
    page = open_page(player, permissions=["clipboard-read", "clipboard-write"])
    page.goto(seat.round_row.get_absolute_url())
    caption = page.locator("#caption")
    expect(caption).to_contain_text("you win $5")

    link(page, "Replay").press("Enter")
    expect(caption).to_contain_text("You are dealt 16")
    expect(page.get_by_role("img", name="face-down card")).to_be_visible()
    expect(link(page, "Next")).to_be_focused()
    expect(caption).to_contain_text("You take insurance")
    page.keyboard.press("ArrowRight")
    expect(caption).to_contain_text("You split")
    page.set_viewport_size(PHONE)
    page.get_by_role("link", name="You double").click()
    expect(caption).to_contain_text("You double")
    expect(page.locator("#still")).to_be_in_viewport(ratio=0.9)
    expect(page.get_by_role("group", name="Your hand 1, to play")).to_be_visible()
    assert page.url.endswith("?step=3")
    assert_accessible_at_both_sizes(page)

    button(page, "Create a link").click()
    button(page, "Copy the link").click()
    expect(button(page, "Copied")).to_be_visible()
    page.get_by_label("Anyone with this link").press("Enter")  # which must withdraw nothing
    visitor = open_page()
    visitor.goto(page.evaluate("navigator.clipboard.readText()"))
    expect(visitor.locator("#caption")).to_contain_text("you win $5")
    assert_accessible_at_both_sizes(visitor)
    button(page, "Withdraw the link").click()
    expect(page.get_by_text("This round is private again")).to_be_visible()
