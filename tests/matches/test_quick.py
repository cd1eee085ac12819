"""One player against the house."""

from functools import partial

import pytest
from django.test import Client

from tables.accounts.services.deletion import delete_account
from tables.matches.services import making
from tables.models import Entry, Match, Player, RatingChange
from tests.helpers import HTMX, at_once, audit, client_of, make_player, run_tasks, words
from tests.matches.helpers import always_hit, close, enter, open_a_hand, play, press


def start(client, format="hard"):
    return client.post("/matches/quick/", {"format": format}, follow=True)


@pytest.mark.parametrize(
    ("format", "table", "rounds"), [("hard", "vegas", 10), ("counting", "downtown", 12)]
)
def test_one_press_seats_a_visitor_and_deal_is_the_next(client, db, format, table, rounds):
    for page in ("/", "/matches/"):
        assert 'action="/matches/quick/"' in client.get(page).text
    page = start(client, format)
    match = Match.objects.get(is_quick=True)
    assert (match.format, match.table, match.seeds.count()) == (format, table, rounds)
    assert (page.request["PATH_INFO"], match.client_seed) == (match.table_url, "")
    assert press(client, match, "deal").context["state"].felt.dealer.cards
    assert Entry.objects.get().player.is_guest


def test_it_ends_on_one_screen_with_the_rating_and_the_costliest_hand(as_alice, alice):
    assert 'action="/matches/quick/"' in as_alice.get("/").text
    start(as_alice)
    entry = play(Entry.objects.get(), always_hit)
    page = as_alice.get(entry.match.get_absolute_url())
    change, worst = RatingChange.objects.get(), alice.mistakes.latest("cost")
    assert page.context["costliest"].decision.cost == worst.cost
    for part in (
        "You lost to Rookie, Regular and The book",
        f"1000 → to {change.after}",
        "Play again",
    ):
        assert part in words(page)
    assert [line.name for line in page.context["lines"]] == [
        "The book",
        "Regular",
        "Rookie",
        "Alice",
    ]
    assert (
        entry.session.shoes.first().server_seed
        in as_alice.get(f"{page.request['PATH_INFO']}seeds/").text
    )
    assert (run_tasks(), audit()) == (0, [])
    assert "You: 4th Won by The book" in words(as_alice.get("/matches/"))


def test_a_player_has_one_open_at_a_time(as_alice):
    start(as_alice, "hard")
    start(as_alice, "counting")  # Nothing was dealt, so the first makes way.
    match = Match.objects.not_closed().get()
    press(as_alice, match, "deal")
    assert start(as_alice, "counting").request["PATH_INFO"] == match.table_url
    assert "Finish it to start another" in start(as_alice, "hard").text
    assert (Match.objects.not_closed().get(), RatingChange.objects.count()) == (match, 0)
    assert start(as_alice, "any").status_code == 400


@pytest.mark.django_db(transaction=True)
def test_presses_at_the_same_moment_make_one_match(alice):
    at_once([partial(start, client_of(alice)) for _ in range(3)])
    assert Match.objects.count() == 1


def test_one_that_is_left_for_an_hour_is_lost_once(as_alice, wait):
    start(as_alice)
    entry = Entry.objects.get()
    open_a_hand(play(entry, rounds=2))
    wait(hours=1)
    assert start(as_alice).request["PATH_INFO"] != entry.match.table_url
    run_tasks()
    assert set(RatingChange.objects.get().points.values()) == {0}
    assert "An unfinished match counts as lost" in as_alice.get(entry.match.get_absolute_url()).text
    assert audit() == []


def test_a_second_sending_of_the_last_press_moves_no_rating(as_alice):
    start(as_alice)
    entry = play(Entry.objects.get(), rounds=9)
    form = {"action": "stand", "revision": open_a_hand(entry).revision}
    for _ in range(2):
        page = as_alice.post(entry.match.table_url, form, headers=HTMX)
    assert "The match has closed" not in page.text
    assert RatingChange.objects.count() == 1


def test_nobody_else_can_see_or_join_it(as_alice, alice):
    start(as_alice)
    match = Match.objects.get()
    url = match.get_absolute_url()
    for client in (Client(), client_of(make_player("Bob"))):
        assert client.get(url).status_code == 404
        assert client.post(f"{url}join/", {"nickname": "Sam"}).status_code == 404
        assert "Alice" not in client.get(f"{url}standings/?stage=invited", headers=HTMX).text
        assert "No match has that code" in client.get("/matches/", {"code": match.code}).text


def test_one_whose_player_has_gone_is_left_for_prune(as_alice, alice):
    start(as_alice)
    play(Entry.objects.get())
    now = Match.objects.get().closes_at.replace(year=2999)
    assert not Match.objects.unplayed_since(now).exists()
    delete_account(alice)
    assert Match.objects.unplayed_since(now).exists()


def test_one_visitor_to_todays_match_shares_the_podium_with_the_house(seeded_shoes, db):
    match = making.todays_match()
    page = client_of(play(enter(match, "Ann")).player).get("/matches/today/")
    winners = page.context["standings"].podium.winners
    assert [(line.place, line.name) for line in winners] == [
        (1, "Ann"),
        (2, "The book"),
        (3, "Regular"),
    ]
    assert page.text.count('<span class="tag">house</span>') == 3
    close(match)
    assert list(match.results.order_by("place").values_list("place", flat=True)) == [1, 2, 3, 4]


def test_ratings_stand_beside_names_unless_they_are_private(seeded_shoes, db):
    match = making.todays_match()
    guest = Player.objects.create_user("guest-1", is_guest=True)
    ann, sam = (play(enter(match, who)) for who in ("Ann", guest))
    rating = ann.player.ratings.get().score

    def ratings(client):
        return {line.name: line.rating for line in client.get("/matches/today/").context["lines"]}

    house = {"Rookie": 1000, "Regular": 1500, "The book": 2000}
    assert ratings(Client()) == house | {"Ann": rating, "guest-1": None}
    assert ratings(client_of(sam.player))["guest-1"] is None
