"""Fit and accessibility, on a desktop and on a phone."""

from dataclasses import replace

import pytest
from django.utils import timezone

from tables.engine import VEGAS, Move, Stakes, dollars
from tables.engine.match_deals import MatchFormat
from tables.play.services import actions
from tests.browser.helpers import (
    DESKTOP,
    PHONE,
    assert_accessible,
    assert_accessible_at_both_sizes,
    both_sizes,
)
from tests.helpers import make_player, play_stacked, run_tasks, sit
from tests.live.helpers import Party
from tests.matches.helpers import always_stand, enter, play, rated_match

FOUR_HANDS = "8S 2D 8H AC 8D 8C 2S 3S 4D AH TH KD 3H 2H 2C AD AS 2S 3D 9H"
TEN_CARDS = "AS TD AH 6C AD AC AS AH 2S 2H 2D 2C 5S"
HIGH_ROLLER = Stakes(dollars(1_000_000), dollars(1000), dollars(1_000_000))

SCREENS = {
    "desktop": (DESKTOP, 16),
    "phone": (PHONE, 16),
    "small phone": ({"width": 320, "height": 568}, 16),
    "sideways": ({"width": 667, "height": 375}, 16),
    "short and sideways": ({"width": 740, "height": 340}, 16),
    "large text": (PHONE, 24),
}

# Whatever is off the screen, or lies on top of something that it does not belong with.
FAULTS = """() => {
  const parts = ".spot .hand, .plate > *, .wager, .pile, .callout, .invitation > *, .status > *,"
    + "#score div, .word > *, .room .button, button.chip, .ring, .amount, .tool, .nameplate";
  const boxes = [...document.querySelectorAll(parts)]
    .filter((e) => e.checkVisibility({ visibilityProperty: true }) && e.clientWidth != 1)
    .map((e) => [e, e.getBoundingClientRect()]);
  const name = (e) => e.id || e.className || e.tagName;
  return boxes.flatMap(([e, a], i) => [
    ...(a.left < 0 || a.right > innerWidth || a.bottom > innerHeight ? [name(e)] : []),
    ...boxes.slice(0, i).filter(([, b]) =>
      Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1,
    ).map(([other]) => `${name(e)} on ${name(other)}`),
  ]);
}"""
CUT_NAMES = """[...document.querySelectorAll(".seat:not(.mine) bdi")]
  .filter((e) => e.scrollWidth > e.clientWidth).map((e) => e.textContent)"""
PLACE = "document.getElementById('moves').getBoundingClientRect().toJSON()"


def table_states(player, bet):
    """Play through the tightest fits, and stop at each."""
    yield "empty"
    seat = play_stacked(player, FOUR_HANDS, bet=bet)
    yield "insurance"
    for move in ["insure", *["split"] * 3, *["hit"] * 3, *["stand"] * 3]:
        actions.make_move(seat, Move(move))
    yield "four hands"
    actions.make_move(seat, Move.STAND)
    yield "four hands settled"
    play_stacked(player, TEN_CARDS, *["hit"] * 8, "stand", bet=bet)
    yield "ten cards"


def screens(page):
    """Show the page on each screen in turn, with text of that many pixels."""
    devtools = page.context.new_cdp_session(page)
    for name, (viewport, text) in SCREENS.items():
        page.set_viewport_size(viewport)
        devtools.send("Page.setFontSizes", {"fontSizes": {"standard": text}})
        yield name


@pytest.mark.parametrize("practice", [False, True], ids=["plain", "practice"])
def test_the_table_fits_and_its_buttons_keep_their_place(open_page, alice, practice):
    name = "My favourite local casino on the strip"
    sit(alice, replace(VEGAS, slug="custom", name=name, stakes=HIGH_ROLLER), practice=practice)
    page, places, faults = open_page(alice), {}, {}
    for state in table_states(alice, bet=125_000):
        page.goto("/table/")
        for screen in screens(page):
            faults[state, screen] = page.evaluate(FAULTS)
            assert practice or page.evaluate("document.documentElement.scrollHeight <= innerHeight")
            assert places.setdefault(screen, page.evaluate(PLACE)) == page.evaluate(PLACE)
            if practice and screen in ("desktop", "phone") and state != "ten cards":
                assert_accessible(page)
    assert {where: found for where, found in faults.items() if found} == {}


def test_five_seats_fit_with_their_names_whole(open_page, alice):
    players = [alice, *map(make_player, ["Margaret", "Giovanni", "Jonathan", "Beatrice"])]
    alice.side_bets = "pairs 21+3"
    alice.save()
    party, page, faults = Party(*players, clock=0), open_page(alice), {}

    def look(state):
        page.goto(party.url)
        for screen in screens(page):
            found = {*page.evaluate(FAULTS), *page.evaluate(CUT_NAMES)}
            # On a short felt, the others' chips stand on the corner of their cards.
            is_short = screen == "small phone" or "sideways" in screen
            faults[state, screen] = found - {"wager on hand"} if is_short else found

    look("betting")
    party.deal("TS 9S 8S 7S 6S TD TH 9H 7H 8H 5H 8C", *players)
    look("dealt")
    party.stand_all()
    look("settled")
    assert {where: found for where, found in faults.items() if found} == {}


def test_the_front_page_fits_the_first_screen(open_page):
    page = open_page()
    for screen in ("desktop", "phone", "small phone"):
        page.set_viewport_size(SCREENS[screen][0])
        page.goto("/")
        box = page.locator(".features").bounding_box()
        assert box["y"] + box["height"] <= page.viewport_size["height"], screen


@both_sizes
def test_public_pages_are_accessible(open_page, viewport, settings):
    settings.MAIL_ENABLED = True
    page = open_page(viewport=viewport, expect_errors=True)
    for address in ("/", "/how-to-play/", "/login/", "/signup/", "/reset/", "/no-such-page/"):
        page.goto(address)
        assert_accessible(page)


def test_a_players_pages_are_accessible_with_a_long_name(open_page):
    player = make_player("W" * 30)
    sit(player)
    actions.cash_out(play_stacked(player, "KS TD 6H 7C", "stand"))
    match_pages = []
    for format in (MatchFormat.HARD, MatchFormat.COUNTING):
        player.ratings.create(format=format, matches=5, last_match_at=timezone.now(), listed=True)
        entry = play(enter(rated_match(format), player), always_stand)
        run_tasks()
        shoe = entry.session.rounds.latest("pk").shoe_id
        match_pages += [entry.match.get_absolute_url(), f"/history/shoes/{shoe}/"]
    page = open_page(player)
    for address in (
        "/table/",
        "/leaderboard/",
        "/account/",
        "/account/password/",
        "/account/delete/",
        "/",
        f"/players/{player.username}/",
        *match_pages,
    ):
        assert page.goto(address).ok
        assert_accessible_at_both_sizes(page)
