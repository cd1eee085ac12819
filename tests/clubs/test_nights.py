from datetime import UTC, datetime, timedelta

import pytest
from django.test import Client

from tables.clubs.services import members, nights
from tables.engine import DOWNTOWN
from tables.engine.match_deals import MatchFormat
from tables.matches.services import playing
from tables.models import Club, LiveTable
from tests.clubs.helpers import browser_of, close, hold_night, member, open_night, take_part, url
from tests.helpers import HTMX, Clock, audit, run_tasks, words
from tests.matches.helpers import always_stand

TUESDAYS = {"name": "Aces", "weekday": "1", "time": "19:30", "zone": "Europe/London"}


def utc(*moment):
    return datetime(*moment, tzinfo=UTC)


@pytest.fixture
def clock(monkeypatch):
    """A Sunday, a week before British clocks go forward."""
    return Clock(monkeypatch, utc(2027, 3, 21, 12))


def test_an_organiser_who_does_not_play_plans_a_night_and_repeats_it_in_one_press(club, as_alice):
    plan = {"table": "downtown", "format": "counting", "rounds": "5", "bets": "flat"}
    plan |= {"start": "later", "minutes": "30", "clock": "20"}
    as_alice.post(url(club, "new-night"), plan)
    first = club.matches.get()
    as_alice.post(f"{first.get_absolute_url()}start/")
    take_part(first, "Ben")
    close(first)

    pressed = [as_alice.post(url(club, "repeat")).url for _ in range(2)]
    second = club.matches.exclude(pk=first.pk).get()
    assert pressed == [second.get_absolute_url()] * 2
    assert (second.name, second.starts_at) == ("Night 2 at Aces", None)
    assert (second.to_table().rules, second.format) == (DOWNTOWN.rules, MatchFormat.COUNTING)
    assert (second.rounds, second.clock, second.open_for) == (5, 20, timedelta(minutes=30))
    assert audit() == []


def test_the_link_and_the_home_page_lead_to_what_is_on_with_no_code_or_nickname(club):
    tonight, di = open_night(club), browser_of(club, "Di")
    enter = url(club, "enter", tonight.pk)
    for page in ("/", club.get_absolute_url(), tonight.get_absolute_url()):
        assert f'action="{enter}"' in di.get(page).text
    assert di.post(enter).url == tonight.table_url
    assert Client().post(url(club, "join"), {"nickname": "Chen"}).url == tonight.table_url
    assert [entry.name for entry in tonight.entries.order_by("pk")] == ["Di", "Chen"]


def test_nobody_enters_a_night_under_another_name(club):
    tonight = open_night(club)
    browser_of(club, "Di").post(f"{tonight.get_absolute_url()}join/", {"nickname": "Chen"})
    assert not tonight.entries.filter(name="Chen").exists()


def test_a_night_invites_with_the_clubs_link_and_code(club, as_alice):
    tonight = open_night(club)
    for page in (tonight.get_absolute_url(), f"{tonight.get_absolute_url()}screen/"):
        shown = words(as_alice.get(page))
        assert club.spaced_code in shown
        assert tonight.spaced_code not in shown


def test_an_open_page_reloads_only_when_the_programme_changes(club, as_alice):
    version = as_alice.get(club.get_absolute_url()).context["programme"].version

    def poll():
        return as_alice.get(club.get_absolute_url(), {"version": version}, headers=HTMX)

    assert poll().status_code == 204
    open_night(club)
    assert poll()["HX-Refresh"] == "true"


def test_a_weekly_night_holds_its_time_through_a_change_of_the_clocks(clock, club, as_alice):
    hold_night(club, "Ben", clock=30)
    as_alice.post(url(club, "settings"), TUESDAYS)
    for starts in (utc(2027, 3, 23, 19, 30), utc(2027, 3, 30, 18, 30)):
        before = club.matches.count()
        clock.now = starts - timedelta(minutes=16)
        run_tasks()
        assert club.matches.count() == before
        clock.wait(minutes=1)
        run_tasks()
        run_tasks()
        night = club.matches.not_closed().get()
        assert (night.starts_at, night.rounds, night.clock) == (starts, 5, 30)


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        (utc(2027, 3, 22), utc(2027, 3, 28, 1, 30)),  # 01:30 is skipped, so it is 02:30
        (utc(2027, 10, 25), utc(2027, 10, 31, 0, 30)),  # 01:30 comes twice
        (utc(2027, 10, 31, 0, 30), utc(2027, 11, 7, 1, 30)),
    ],
)
def test_a_time_that_the_clocks_skip_or_repeat_comes_once(after, expected):
    club = Club(weekday=6, time=utc(2000, 1, 1, 1, 30).time(), zone="Europe/London")
    assert club.weekly_time_after(after) == expected


def test_weeks_missed_while_the_site_was_down_are_not_made_up(clock, club, as_alice):
    as_alice.post(url(club, "settings"), TUESDAYS)
    clock.wait(days=20)
    run_tasks()
    assert not club.matches.exists()
    assert Club.objects.get().next_night_at == utc(2027, 4, 13, 18, 30)


def test_a_night_made_by_hand_stands_in_for_that_weeks(clock, club, as_alice):
    as_alice.post(url(club, "settings"), TUESDAYS)
    clock.now = utc(2027, 3, 23, 19)
    open_night(club, starts_at=None)
    clock.wait(minutes=30)
    run_tasks()
    assert club.matches.count() == 1


def test_skipping_a_week_twice_skips_one_and_saving_does_not_undo_it(clock, club, as_alice):
    as_alice.post(url(club, "settings"), TUESDAYS)
    for _ in range(2):
        as_alice.post(url(club, "skip"), {"due": utc(2027, 3, 23, 19, 30).isoformat()})
    as_alice.post(url(club, "settings"), TUESDAYS | {"name": "Kings"})
    assert Club.objects.get().next_night_at == utc(2027, 3, 30, 18, 30)


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"zone": "Mars/Olympus"}, "not known"),
        ({"zone": ""}, "needs a time zone"),
        ({"time": ""}, "needs a time."),
        ({"time": "late"}, "such as 19:30"),
        ({"best_nights": "0"}, "1 to 100"),
    ],
)
def test_a_bad_setting_names_the_cause(club, as_alice, change, why):
    assert why in words(as_alice.post(url(club, "settings"), TUESDAYS | change))
    assert Club.objects.get().next_night_at is None


def test_an_organiser_opens_a_private_table_where_members_have_their_nicknames(club, as_alice):
    di = browser_of(club, "Di")
    di.post(url(club, "sit"))
    assert not LiveTable.objects.exists()
    as_alice.post(url(club, "sit"))
    table = LiveTable.objects.get(is_public=False)
    assert "live table is open" in words(di.get(club.get_absolute_url()))
    assert table.code not in Client().get(club.get_absolute_url()).text
    assert di.post(url(club, "sit")).url == table.get_absolute_url()
    assert table.seats.get(player=member(club, "Di").player).name == "Di"


def test_a_member_who_is_renamed_in_mid_night_finishes_under_the_new_name(club):
    entry = nights.enter(ben := member(club, "Ben"), night := open_night(club))
    seat = playing.seat_in(entry)  # A process keeps both from one press to the next.
    members.rename(ben, "Benedict")
    while seat.session.is_open:
        if seat.game.in_round:
            playing.make_move(entry, seat, always_stand(seat))
        else:
            playing.deal(entry, seat, night.min_bet, "test")
    assert night.results.of_people().get().name == "Benedict"
