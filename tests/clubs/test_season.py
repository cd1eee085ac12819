import csv
import io
import re
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tables.accounts.services.deletion import delete_account
from tables.clubs.display.season import season_table
from tables.clubs.services import clubs, members, seasons
from tables.drills.questions import HandQuestion
from tables.models import Match, Member, Mistake, Night, Player, Result, Score
from tests.clubs.helpers import (
    add,
    browser_of,
    close,
    hold_night,
    member,
    open_night,
    table_of,
    take_part,
    url,
)
from tests.helpers import client_of, play_stacked, run_tasks, sit, words
from tests.matches.helpers import always_hit


@pytest.mark.parametrize(
    ("places", "points"),
    [
        ([1], {1: 1}),
        ([1, 2, 3, 4], {1: 4, 2: 3, 3: 2, 4: 1}),
        ([1, 2, 2, 4], {1: 4, 2: 2.5, 4: 1}),
        ([1, 1, 1], {1: 2}),
    ],
)
def test_a_point_for_finishing_one_for_each_beaten_and_a_half_for_a_tie(places, points):
    assert seasons.points_by_place(places) == points


def test_only_those_who_played_every_round_score_or_are_beaten(club):
    match = open_night(club)
    take_part(match, "Ben")
    take_part(match, "Cy", rounds=4)
    assert table_of(club) == []
    close(match)
    assert table_of(club) == [(1, "Ben", 1)]


def test_scoring_twice_changes_nothing(club):
    match = hold_night(club, "Ben Cy=Di")
    Night.objects.update(season=None)
    run_tasks()
    seasons.score_night(club, match.pk)
    assert table_of(club) == [(1, "Ben", 3), (2, "Cy", 1.5), (2, "Di", 1.5)]


def test_a_season_counts_each_members_best_nights_and_shows_who_moved(club, as_alice):
    hold_night(club, "Ben Cy Di")
    hold_night(club, "Cy Ben")
    hold_night(club, "Di Alice Cy Ben")
    assert table_of(club) == [(1, "Cy", 6), (2, "Ben", 5), (2, "Di", 5), (4, "Alice", 3)]
    as_alice.post(url(club, "settings"), {"name": "Aces", "best_nights": "1"})
    assert table_of(club) == [(1, "Di", 4), (2, "Ben", 3), (2, "Alice", 3), (4, "Cy", 2)]
    assert [line.moved for line in season_table(club.seasons.get()).lines] == [2, -1, None, -2]
    page = words(as_alice.get(club.get_absolute_url()))
    assert "Up 2 Di" in page
    assert re.findall(r"(Night \d) .*? Won by (\w+)", page.partition("Past nights")[2]) == [
        ("Night 3", "Di"),
        ("Night 2", "Cy"),
        ("Night 1", "Ben"),
    ]


def test_ending_a_season_names_its_champion_keeps_its_table_and_starts_the_next(club, as_alice):
    hold_night(club, "Ben Cy")
    assert "Season 1 champion Ben" in words(as_alice.post(url(club, "end-season", 1), follow=True))
    assert table_of(club) == []
    hold_night(club, "Cy Di")
    hold_night(club, "Cy Di")
    as_alice.post(url(club, "end-season", 1))  # from a stale tab
    as_alice.post(url(club, "settings"), {"name": "Aces", "best_nights": "1"})
    assert table_of(club, season=1) == [(1, "Ben", 2), (2, "Cy", 1)]
    assert table_of(club, season=2) == [(1, "Cy", 2), (2, "Di", 1)]
    assert list(club.seasons.order_by("pk").values_list("best_nights", flat=True)) == [None, 1]


def test_a_season_cannot_end_empty_or_under_a_night_in_play(club, as_alice):
    assert "no champion" in words(as_alice.post(url(club, "end-season", 1), follow=True))
    hold_night(club, "Ben")
    open_night(club)
    assert "no points yet" in words(as_alice.post(url(club, "end-season", 1), follow=True))
    assert club.seasons.get().ended_at is None


def test_a_deleted_members_points_stay_without_a_name(club, as_alice):
    first = hold_night(club, "Ben Cy")
    tonight = open_night(club)
    take_part(tonight, "Ben")
    delete_account(member(club, "Ben").player)
    close(tonight)
    assert table_of(club) == [(1, "Former member", 3), (2, "Cy", 1)]
    pages = [club.get_absolute_url(), first.get_absolute_url(), tonight.get_absolute_url()]
    for page in (*pages, url(club, "members"), url(club, "progress"), url(club, "csv", 1)):
        assert "Ben" not in as_alice.get(page).text


def test_prune_changes_no_result(club, as_alice):
    night = hold_night(club, "Di Ben")
    add(club, "Eve", is_guest=True)
    long_ago = timezone.now() - timedelta(days=400)
    Player.objects.update(date_joined=long_ago, last_login=long_ago)
    Match.objects.update(created_at=long_ago, closes_at=long_ago)
    call_command("prune", stdout=io.StringIO())
    assert table_of(club) == [(1, "Di", 2), (2, "Ben", 1)]
    assert "Di" in words(as_alice.get(night.get_absolute_url())).split()
    assert not club.members.filter(name="Eve").exists()


def test_the_csv_has_lasting_numbers_and_names_that_stay_text(club, as_alice):
    hold_night(club, "Ben Cy=Di")
    hold_night(club, "Di Ben")
    members.rename(member(club, "Di"), "=1+1")
    members.leave(member(club, "Cy"))
    text = as_alice.get(url(club, "csv", 1)).content.decode("utf-8-sig")
    assert list(csv.reader(io.StringIO(text))) == [
        line.split(",")
        for line in (
            "member,name,place,points,nights,wins,accuracy,"
            "night_1_points,night_1_accuracy,night_2_points,night_2_accuracy",
            "2,Ben,1,4.0,2,1,1.000,3.0,1.000,1.0,1.000",
            "4,'=1+1,2,3.5,2,1,1.000,1.5,1.000,2.0,1.000",
            "3,Cy,3,1.5,1,0,1.000,1.5,1.000,,",
            "1,Alice,,0.0,0,0,,,,,",
        )
    ]


def test_progress_comes_from_the_clubs_closed_nights_alone(club, as_alice):
    ben = member(club, "Ben").player
    sit(ben)
    play_stacked(ben, "TS 9D TH 6C 9H", "double", bet=500)
    match = open_night(club)
    entry = take_part(match, "Ben", choose=always_hit)
    take_part(match, "Cy")
    assert as_alice.get(url(club, "progress")).context["errors"] == []
    close(match)

    page = as_alice.get(url(club, "progress")).context
    made = Mistake.objects.filter(round__session=entry.session).order_by("-cost_cents")
    assert 0 < len(made) < ben.mistakes.count()
    assert sum(error.cost for error in page["errors"]) == pytest.approx(
        sum(mistake.cost_cents for mistake in made[:6])
    )
    accuracy = 1 - entry.session.errors / entry.session.graded
    assert [row.by_night for row in page["rows"][1:]] == [[accuracy], [1]]

    drill, asked = browser_of(club, "Cy"), set()
    address = page["drill"]
    for _ in range(6):
        question = drill.get(address).context["drill"]
        asked.add(HandQuestion.from_record(question.question).cell)
        answer = {"ticket": question.ticket, "move": "stand"}
        address = drill.post("/train/strategy/answer/", answer).context["next_url"]
    assert len(asked) > 1
    assert asked <= {mistake.cell for mistake in made}


def filled_club(organiser, size, nights):
    """Every member finishes every night."""
    club = clubs.make_club(organiser, f"Club of {size}")
    Member.objects.bulk_create(
        Member(club=club, number=number, name=f"M{number}", folded_name=f"m{number}")
        for number in range(2, size + 1)
    )
    everyone, now = list(club.members.all()), timezone.now()
    figures = {"played": 5, "score": 0, "graded": 5, "errors": 0, "chips": 0, "finished_at": now}
    for number in range(nights):
        match = open_night(club)
        Match.objects.filter(pk=match.pk).update(closes_at=now, placed_at=now, is_finished=True)
        Night.objects.filter(match=match).update(season=club.seasons.get(), finishers=size)
        results = Result.objects.bulk_create(Result(match=match, **figures) for _ in everyone)
        Score.objects.bulk_create(
            Score(night_id=match.pk, member=it, result=result, points=at + 1, is_win=at == number)
            for at, (it, result) in enumerate(zip(everyone, results, strict=True))
        )
    open_night(club)
    if connection.vendor == "postgresql":  # It would plan for the tiny tables of earlier tests.
        connection.cursor().execute("ANALYZE")
    return club


def test_a_clubs_pages_make_as_many_queries_for_500_members_and_50_nights_as_for_5_and_2(alice):
    client = client_of(alice)
    client.get("/clubs/")

    def queries(club):
        counts = []
        pages = [url(club, name) for name in ("screen", "members", "progress")]
        for page in (club.get_absolute_url(), *pages, url(club, "season", 1), url(club, "csv", 1)):
            with CaptureQueriesContext(connection) as made:
                assert f"M{club.members.count()}" in client.get(page).text
            counts.append(len(made))
        return counts

    assert queries(filled_club(alice, 500, 50)) == queries(filled_club(alice, 5, 2))
