import json
import re
import struct
from pathlib import Path

from django.contrib.staticfiles import finders
from django.utils import timezone

from tables.engine import TABLES
from tables.play.services import actions
from tests.helpers import play_stacked, sit, words


def prompts(client):
    return {prompt.title: prompt for prompt in client.get("/").context["prompts"]}


def test_a_newcomer_is_offered_a_seat_and_sees_nothing_empty(as_alice):
    assert list(prompts(as_alice)) == [
        "Take a seat",
        "Play the house",
        "Today’s match",
        "New to the game?",
    ]
    text = words(as_alice.get("/"))
    assert "This month" not in text


def test_the_first_prompt_follows_the_seat(as_alice, alice):
    sit(alice, "classic")
    assert prompts(as_alice)["Your seat is waiting"].detail == "Classic · Ranked · $1,000"
    seat = play_stacked(alice, "KS 9D QH 9C")
    assert prompts(as_alice)["Your hand is waiting"].url == "/table/"
    actions.make_move(seat, seat.game.legal_moves[1])
    actions.cash_out(seat)
    again = prompts(as_alice)["Take a seat"]
    as_alice.post(again.url, again.post)
    assert alice.sessions.get(ended_at=None).table == "classic"


def test_a_mistake_is_due_once_its_shoe_has_retired(as_alice, alice):
    sit(alice)
    seat = play_stacked(alice, "TH 9D 6H 7D 4S", "stand")
    assert "1 mistake due" not in prompts(as_alice)
    actions.shuffle(seat)
    assert prompts(as_alice)["1 mistake due"].url == "/train/mistakes/"


def test_home_shows_the_rating_and_the_streak(as_alice, alice):
    assert "Strategy rating Play a quick match Streak 0 days" in words(as_alice.get("/"))
    alice.streak_days.create(day=timezone.localdate(), streak=4)
    alice.ratings.create(format="hard", score=1520, matches=5, listed=True)
    alice.ratings.create(format="counting", listed=True)
    shown = "Strategy rating 1520 Steady Counting rating 1000 Provisional Streak 4 days"
    assert shown in words(as_alice.get("/"))


def test_every_named_table_has_one_button_and_the_coach_one_switch(as_alice):
    page = as_alice.get("/").text
    assert re.findall(r'<button [^>]*name="table" value="(\w+)"', page) == list(TABLES)
    assert page.count('name="practice"') == 1


def test_the_coach_is_remembered(as_alice, alice):
    actions.cash_out(sit(alice, "classic", practice=True))
    assert as_alice.get("/").context["practice"]
    assert prompts(as_alice)["Take a seat"].post == {"table": "classic", "practice": "1"}


def test_no_menu_has_more_than_six_entries(as_alice, alice):
    alice.is_staff = True
    alice.save()
    header = as_alice.get("/").text.split("</header>")[0]
    menus = [nav.split("</nav>")[0] for nav in header.split("<nav")[1:]]
    assert 0 < max(menu.count("<a ") + menu.count("<button") for menu in menus) <= 6


def test_the_manifest_has_the_icons_that_a_phone_needs_to_install_the_site(client, db):
    assert 'rel="manifest" href="/static/web/manifest' in client.get("/").text
    manifest = Path(finders.find("web/manifest.json"))
    sizes = set()
    for icon in json.loads(manifest.read_text())["icons"]:
        width, height = struct.unpack(">II", (manifest.parent / icon["src"]).read_bytes()[16:24])
        assert icon["sizes"] == f"{width}x{height}"
        sizes.add(width)
    assert sizes == {192, 512}
