from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from tables.engine import commitment, dollars
from tables.matches.services import making, running
from tables.matches.views import match_list
from tables.models import Match, Player
from tables.picker.rules_form import CustomTableForm
from tables.web.limits import Limit
from tests.helpers import client_of
from tests.matches.helpers import enter, play

FORM = {"table": "vegas", "rounds": 20, "bets": "flat", "start": "now", "minutes": 60, "clock": 0}


def make(client, **choices):
    return client.post("/matches/new/", FORM | choices)


def test_a_challenge_takes_one_press_and_enters_its_maker(as_alice, alice):
    page = as_alice.post("/matches/challenge/", follow=True)
    match = Match.objects.get()
    assert (match.table, match.rounds, match.min_bet, match.max_bet) == ("vegas", 10, 1000, 1000)
    assert (match.format, match.is_open) == ("hard", True)
    assert match.entry_of(alice).name == "Alice"
    for part in (f"http://testserver/matches/{match.token}/", match.spaced_code, "QR code"):
        assert part in page.text


def test_every_round_is_committed_when_the_match_is_made(as_alice):
    make(as_alice, rounds=7)
    match = Match.objects.get()
    seeds = list(match.seeds.values_list("server_seed", flat=True))
    page = as_alice.get(f"/matches/{match.token}/seeds/").text
    assert (len(set(seeds)), match.client_seed) == (7, "")
    assert all(commitment(seed) in page and seed not in page for seed in seeds)


def test_an_organiser_chooses_the_terms(as_alice):
    make(as_alice, name=" Year  9 ", table="downtown", bets="free", start="later", clock=20)
    match = Match.objects.get()
    assert (match.name, match.table, match.clock) == ("Year 9", "downtown", 20)
    assert (match.min_bet, match.max_bet, match.state) == (500, 50000, "Not started")
    as_alice.post(f"/matches/{match.token}/start/")
    match.refresh_from_db()
    assert (match.state, match.closes_at - match.starts_at) == ("Open", timedelta(hours=1))


def test_flat_bets_keep_within_a_custom_tables_limits(as_alice):
    custom = {
        field.name: field.value() for field in CustomTableForm() if field.value() is not False
    }
    custom |= {"table": "custom", "decks": 2, "min_bet": "$25"}
    assert "cannot be below" in make(as_alice, **custom | {"max_bet": "1"}).text
    make(as_alice, **custom)
    table = Match.objects.get().to_table()
    assert (table.rules.decks, table.stakes.min_bet, table.stakes.max_bet) == (
        2,
        *[dollars(25)] * 2,
    )


@pytest.mark.parametrize(
    ("zone", "hour", "minute"), [("Asia/Tokyo", 0, 30), ("", 9, 30), ("Asia/Calcutta", 4, 0)]
)
def test_a_starting_time_is_read_in_the_organisers_zone(as_alice, wait, zone, hour, minute):
    day = timezone.now().date() + timedelta(days=2)
    make(as_alice, start="at", starts_at=f"{day}T09:30", zone=zone)
    match = Match.objects.get()
    assert match.starts_at == datetime(day.year, day.month, day.day, hour, minute, tzinfo=UTC)
    assert match.is_waiting
    wait(seconds=(match.starts_at - timezone.now()).total_seconds())
    assert match.is_open


@pytest.mark.parametrize(
    ("choices", "why"),
    [
        ({"rounds": 4}, "5 to 100 rounds"),
        ({"rounds": 101}, "5 to 100 rounds"),
        ({"start": "at"}, "Choose a day and a time"),
        ({"start": "at", "starts_at": "0001-01-01T00:00", "zone": "Asia/Tokyo"}, "has passed"),
        ({"start": "at", "starts_at": "9999-12-31T23:59"}, "within 90 days"),
        ({"start": "at", "starts_at": "2999-01-01T00:00", "zone": "../nowhere"}, "time zone"),
        ({"minutes": 1}, "valid choice"),
    ],
)
def test_a_bad_choice_is_named_and_the_rest_is_kept(as_alice, choices, why):
    page = make(as_alice, name="Kept", **choices).text
    assert why in page
    assert 'value="Kept"' in page
    assert not Match.objects.exists()


def test_a_guest_is_asked_to_sign_up(db):
    guest = client_of(Player.objects.create_user("guest-1", is_guest=True))
    for page in (make(guest), guest.post("/matches/challenge/")):
        assert page.url.startswith("/signup/")
    assert not Match.objects.exists()


def test_making_matches_is_rate_limited(as_alice, monkeypatch, wait):
    monkeypatch.setattr(match_list, "MATCHES", Limit("new matches", 2, 3600))
    answers = [make(as_alice), as_alice.post("/matches/challenge/"), make(as_alice)]
    assert [answer.status_code for answer in answers] == [302, 302, 429]


def test_todays_match_is_new_each_utc_day_and_has_the_book_to_beat(client, db, wait):
    page = client.get("/matches/today/")
    match = page.context["match"]
    assert (match.table, match.rounds, match.min_bet, match.max_bet) == ("vegas", 10, 1000, 1000)
    assert [line.name for line in page.context["lines"]] == ["The book", "Regular", "Rookie"]
    wait(seconds=(match.closes_at - timezone.now()).total_seconds() - 1)
    assert making.todays_match() == match
    wait(seconds=1)
    assert making.todays_match().day == match.day + timedelta(days=1)
    assert match.is_closed


def test_all_who_ask_for_a_rematch_meet_in_one_with_new_cards(match, alice):
    bob, cy = (enter(match, name) for name in ("Bob", "Cy"))
    url = f"/matches/{match.token}/rematch/"
    assert client_of(bob.player).post(url).status_code == 404
    pages = [client_of(play(entry).player).post(url) for entry in (bob, cy)]
    rematch = Match.objects.exclude(pk=match.pk).get()
    assert {page.url for page in pages} == {rematch.get_absolute_url()}
    assert (rematch.name, rematch.organiser) == ("Rematch: Club night", alice)
    assert (rematch.to_table(), rematch.entries.count()) == (match.to_table(), 2)
    assert not rematch.seeds.filter(commitment__in=match.seeds.values("commitment")).exists()

    running.close(rematch)
    assert client_of(bob.player).post(url).url != rematch.get_absolute_url()


def test_an_organiser_who_did_not_play_starts_the_rematch_and_the_others_follow(match, as_alice):
    slow, url = client_of(enter(match, "Slow").player), f"{match.get_absolute_url()}rematch/"
    play(enter(match, "Bob"))
    assert url in as_alice.get(match.get_absolute_url()).text
    assert url not in slow.get(match.get_absolute_url()).text
    again = as_alice.post(url).url
    assert "Play the rematch" in slow.get(match.get_absolute_url()).text
    assert slow.post(url).url == again
    assert as_alice.post(url, {"screen": ""}).url == f"{again}screen/"
    assert [entry.name for entry in Match.objects.latest("pk").entries.all()] == ["Slow"]
    assert client_of(Player.objects.create_user("Stranger")).post(url).status_code == 404
