from playwright.sync_api import expect

from tables.play.services import actions
from tests.browser.helpers import assert_accessible_at_both_sizes, button
from tests.helpers import PASSWORD, make_player, play_stacked, sit


def test_staff_go_from_a_name_to_a_hand_and_back_to_hide_the_player(open_page, transactional_db):
    make_player("Pit.boss", is_staff=True)
    player = make_player("W" * 30)
    sit(player, "home1")
    actions.cash_out(play_stacked(player, "8S 7D 8H TC 3C KD TS", "split", "double", "stand"))
    page = open_page()

    def arrive_at(heading):
        expect(page.get_by_role("heading", level=1)).to_contain_text(heading)
        assert_accessible_at_both_sizes(page)

    def follow(name):
        page.get_by_role("main").get_by_role("link", name=name).last.click()

    page.goto("/admin/")
    arrive_at("Log in")
    page.get_by_label("User name").fill("pit.boss")
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Show password").click()
    expect(page.get_by_label("Password")).to_have_attribute("type", "text")
    button(page, "Log in").click()
    arrive_at("Admin")
    page.get_by_label("Find hands").fill("www")
    button(page, "Search").click()
    page.get_by_label("Outcome").select_option("Win")
    button(page, "Search").click()
    arrive_at("Rounds")
    page.get_by_role("rowheader").get_by_role("link").click()
    arrive_at("Round ")
    expect(page.get_by_role("img", name="king of diamonds")).to_be_visible()
    for above in ("Shoe ", "Session ", player.username):
        follow(above)
        arrive_at(above)

    page.get_by_label("Hidden by staff").check()
    button(page, "Save").click()
    arrive_at("Players")
    assert not player.winnings.filter(listed=True).exists()
    follow(player.username)
    follow("Set a password")
    arrive_at("Set a password")
    follow("Cancel")
    follow("Delete")
    arrive_at("Delete")
    follow("Log")
    arrive_at("Staff log")
