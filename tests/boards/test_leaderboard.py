from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tables.engine import dollars
from tables.management.auditing import mismatches
from tables.models import Player, Rating, WinningsStanding
from tables.play.services import actions
from tables.play.services.seats import seat_of
from tests.helpers import make_player, play_stacked, sit, words
from tests.play.at_the_table import click

pytestmark = pytest.mark.django_db


def finish(player, result, table="vegas", **options):
    sit(player, table, **options)
    cards = "KS 9D QH 9C" if result > 0 else "KS TD 7H 9C"
    actions.cash_out(play_stacked(player, cards, "stand", bet=abs(result)))


def lines(client, query="", board="winnings"):
    context = client.get(f"/leaderboard/?{query}").context
    boards = {own.format: page for own, page in context["ratings"]} | {
        "winnings": context["winnings"]
    }
    return [(line.rank, line.name, line.standing.score) for line in boards[board].rows]


def crowd(session, scores):
    players = Player.objects.bulk_create(Player(username=f"p{n}") for n in range(len(scores)))
    for player, score in zip(players, scores, strict=True):
        row = {"player": player, "score": score, "listed": True}
        WinningsStanding.objects.create(**row, table="vegas", period="all", session=session)
        Rating.objects.create(**row, format="hard", matches=5, last_match_at=timezone.now())


def test_an_empty_board_invites_play(client):
    assert "First place is open" in words(client.get("/leaderboard/"))


def test_a_player_has_one_row_their_best_session_even_a_loss(client, alice):
    bob = make_player("Bob")
    for player, result in [(alice, 10), (alice, 50), (alice, 20), (bob, -30), (bob, -5)]:
        finish(player, result)
    assert lines(client) == [(1, "Alice", dollars(50)), (2, "Bob", dollars(-5))]
    assert lines(client, "table=classic") == []


def test_only_finished_ranked_sessions_with_a_round_count(client, alice):
    actions.cash_out(sit(alice))
    finish(alice, 10, practice=True)
    finish(make_player("guest-1", is_guest=True), 10)
    sit(alice)
    play_stacked(alice, "KS 9D QH 9C", "stand")
    assert lines(client) == []


def test_a_session_counts_in_the_utc_month_that_it_finished(client, alice, monkeypatch):
    new_year = datetime(2031, 1, 1, tzinfo=UTC)
    monkeypatch.setattr(timezone, "now", lambda: new_year - timedelta(seconds=1))
    finish(alice, 50)
    sit(alice)
    seat = play_stacked(alice, "KS 9D QH 9C", "stand")
    monkeypatch.setattr(timezone, "now", lambda: new_year)
    actions.cash_out(seat)
    assert lines(client, "period=month") == [(1, "Alice", dollars(10))]
    assert lines(client) == [(1, "Alice", dollars(50))]


def test_the_month_changes_for_players_and_the_boards_still_audit(as_alice, alice, monkeypatch):
    """Through the pages alone, with a session left open across midnight."""

    def at(moment):
        monkeypatch.setattr(timezone, "now", lambda: moment)

    def session_of(bet):
        as_alice.post("/sit/", {"table": "vegas"})
        click(as_alice, alice, "deal", bet=bet, client_seed="month")
        while (game := seat_of(alice).game).in_round:
            click(as_alice, alice, "decline" if "decline" in game.legal_moves else "stand")
        return seat_of(alice).session.net

    new_year = datetime(2031, 1, 1, tzinfo=UTC)
    at(new_year - timedelta(seconds=1))
    as_alice.force_login(alice)
    december = session_of(50)
    click(as_alice, alice, "cash-out")
    january = session_of(10)
    assert lines(as_alice, "period=month") == [(1, "Alice", december)]
    assert "This month at Vegas" in words(as_alice.get("/"))

    at(new_year)
    assert lines(as_alice, "period=month") == []
    assert "This month at Vegas" not in words(as_alice.get("/"))
    assert "top ten at Vegas is open" in words(as_alice.get("/"))
    assert as_alice.get("/players/alice/").context["places"][0].this_month is None
    assert lines(as_alice) == [(1, "Alice", december)]

    click(as_alice, alice, "cash-out")
    assert lines(as_alice, "period=month") == [(1, "Alice", january)]
    assert lines(as_alice) == [(1, "Alice", max(december, january))]
    assert list(mismatches(lambda: None)) == []


def test_a_place_shows_the_rounds_and_the_average_bet_behind_it(client, alice):
    sit(alice)
    play_stacked(alice, "KS 9D QH 9C", "stand", bet=5)
    actions.cash_out(play_stacked(alice, "KS 9D QH 9C", "stand", bet=500))
    assert "Alice 2 rounds, average bet $252.50 +$505" in words(client.get("/leaderboard/"))


def test_each_pager_stays_on_its_own_board(client, alice):
    crowd(sit(alice).session, range(30))
    page = client.get("/leaderboard/").text
    assert 'href="?page=2#winnings"' in page
    assert 'href="?hard_page=2#hard"' in page


def test_ties_share_a_rank_across_pages(client, alice):
    crowd(sit(alice).session, [900] + [500] * 25 + [100])
    assert [rank for rank, *_ in lines(client)] == [1] + [2] * 24
    assert [rank for rank, *_ in lines(client, "page=2")] == [2, 27]
    assert [rank for rank, *_ in lines(client, "hard_page=3", "hard")] == [2] * 6 + [27]


def test_the_viewers_own_rank_is_shown_from_far_down(as_alice, alice):
    finish(alice, -5)
    crowd(alice.sessions.get(), range(60))
    assert lines(as_alice)[25:] == [(61, "Alice", dollars(-5))]


def test_a_player_can_opt_out_and_back_in(as_alice, alice):
    finish(alice, 10)
    as_alice.post("/account/", {})
    finish(alice, 10, "classic")
    assert lines(as_alice) == lines(as_alice, "table=classic") == []
    as_alice.post("/account/", {"on_leaderboards": "on"})
    assert len(lines(as_alice, "table=classic")) == 1


@pytest.mark.parametrize(("matches", "idle_days", "to_go"), [(4, 0, 1), (1, 0, 4), (50, 31, 1)])
def test_a_player_sees_how_far_they_are_from_a_place(as_alice, alice, matches, idle_days, to_go):
    last = timezone.now() - timedelta(days=idle_days)
    alice.ratings.create(format="hard", matches=matches, last_match_at=last, listed=True)
    assert lines(as_alice, board="hard") == []
    assert f"You are rated 1000. Play {to_go} more match" in words(as_alice.get("/leaderboard/"))


def test_only_tables_that_somebody_has_played_are_offered(client, alice):
    finish(alice, 10, "classic")
    offered = client.get("/leaderboard/").context["tables"]
    assert [table.slug for table in offered] == ["vegas", "classic"]


@pytest.mark.parametrize("page", ["0", "-1", "x", "1e9", "9" * 30, "²"])
def test_an_absurd_page_number_gives_a_page(client, alice, page):
    finish(alice, 10)
    assert len(lines(client, f"page={page}&hard_page={page}")) == 1


def test_the_boards_make_as_many_queries_with_100_rows_as_with_1(as_alice, alice):
    finish(alice, 10)
    alice.ratings.create(format="hard", matches=5, last_match_at=timezone.now(), listed=True)
    with CaptureQueriesContext(connection) as one:
        as_alice.get("/leaderboard/")
    few = len(one)
    crowd(alice.sessions.get(), range(2000, 2099))
    with CaptureQueriesContext(connection) as hundred:
        as_alice.get("/leaderboard/")
    assert len(hundred) == few
