import re
from collections import Counter

from playwright.sync_api import expect

from tables.models import Club
from tests.browser.helpers import PHONE, assert_accessible, assert_accessible_at_both_sizes, button
from tests.browser.test_matches import play_through
from tests.clubs.helpers import add, take_part
from tests.helpers import by_the_book, make_player
from tests.matches.helpers import always_hit, always_stand


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def test_two_nights_with_five_members_end_on_the_tally(open_page, alice, task_worker):
    organiser = open_page(alice, timezone_id="Europe/Lisbon")
    organiser.goto("/matches/")
    follow(organiser, "Clubs")
    assert_accessible(organiser)
    follow(organiser, "Make a club")
    organiser.get_by_label("Name").fill("Tuesday Aces")
    button(organiser, "Make the club").click()
    link = organiser.get_by_label("Link", exact=True).input_value()
    code = organiser.locator(".code").inner_text()
    follow(organiser, "Plan a night")
    organiser.get_by_label("Rounds").fill("5")
    button(organiser, "Make the night").click()

    zoe = open_page(viewport=PHONE, has_touch=True, is_mobile=True)
    zoe.goto(link)
    assert_accessible(zoe)
    zoe.get_by_label("Nickname").fill("Zoë")
    button(zoe, "Join").tap()
    ben = open_page(make_player("Ben"))
    ben.goto("/clubs/")
    ben.get_by_label("Have a code?").fill(code.lower())
    ben.keyboard.press("Enter")
    button(ben, "Join").click()
    expect(ben.get_by_text("has not started yet")).to_be_visible()
    club = Club.objects.get()
    add(club, "Cy")
    add(club, "Dee")

    tally = Counter()

    def hold_night(others):
        button(organiser, "Start").click()
        for page in (zoe, ben):
            expect(page).to_have_url(re.compile("/table/$"))
        play_through(zoe, lambda offered, key: offered.tap())
        play_through(ben, lambda offered, key: offered.click())
        match = club.matches.latest("pk")
        for name, choose in others.items():
            take_part(match, name, choose=choose)
        organiser.reload()
        organiser.get_by_text("Close the match").click()
        button(organiser, "Yes, close it").click()
        for page in (zoe, ben, organiser):  # Each reloads by itself at the close.
            expect(page.locator("#standings")).to_contain_text("Closed")
        follow(organiser, "Club")
        expect(organiser.get_by_text(f"After {club.matches.count()} night")).to_be_visible()

        results = list(match.results.of_people())
        assert len(results) == 2 + len(others)
        for own in results:
            rivals = [it.place for it in results if it != own]
            tally[own.name] += (
                1 + sum(it > own.place for it in rivals) + rivals.count(own.place) / 2
            )

    hold_night({"Alice": always_hit, "Cy": by_the_book, "Dee": by_the_book})
    button(organiser, "Repeat last night").click()
    expect(button(organiser, "Start")).to_be_visible()
    zoe.goto("/")
    zoe.get_by_role("list", name="Your clubs").get_by_role("button", name="Join").tap()
    ben.goto(link)
    button(ben, "Join").click()
    hold_night({"Alice": by_the_book, "Cy": always_stand})

    zoe.goto(link)
    rows = zoe.locator(".season tbody tr").all()
    shown = [(it.locator(".name").inner_text(), it.locator(".points").inner_text()) for it in rows]
    assert dict(shown) == {name: f"{points:g}" for name, points in tally.items()}
    assert [float(points) for _, points in shown] == sorted(tally.values(), reverse=True)
    assert (len(tally), tally.total()) == (5, 15 + 10)
    assert_accessible(zoe)
    for tab in ("Members", "Zoë", "Progress", "Settings", "Big screen"):
        follow(organiser, tab)
        assert_accessible_at_both_sizes(organiser)
