from datetime import date, timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from tables.accounts.services.credentials import sign_up
from tables.boards.services import extend_streak
from tables.engine import VEGAS, dollars
from tables.engine.match_deals import MatchFormat
from tables.matches.services import closing, playing
from tables.models import Rating, RatingChange
from tables.models.daily import streak_of
from tests.drills.helpers import best, take
from tests.helpers import PASSWORD, audit, by_the_book, client_of, make_player, words
from tests.matches.helpers import always_hit, close, enter, new_match, play, rated_match


def rated(player, choose=by_the_book, **options):
    entry = play(enter(rated_match(), player), choose, **options)
    return entry.match


@pytest.mark.parametrize(
    ("start", "matches", "points", "due"),
    [
        (1000, 0, (1, 1, 0.5), 1389),  # 200 × (2.5 − 0.5 − 0.0532 − 0.0032)
        (1000, 0, (0, 0, 0), 889),
        (1500, 1, (1, 0.5, 0), 1500),
        (2000, 40, (1, 1, 1), 2018),
    ],
)
def test_a_match_moves_a_rating_by_its_surprise(start, matches, points, due):
    rating = Rating(format="hard", score=start, matches=matches)
    rating.count(dict(zip(("Rookie", "Regular", "The book"), points, strict=True)))
    assert (rating.score, rating.best, rating.matches) == (due, due, matches + 1)


@pytest.mark.parametrize(("matches", "due"), [(10, 1749), (40, 1984)])
def test_a_book_player_climbs_towards_the_book(matches, due):
    rating = Rating(format="hard")
    for _ in range(matches):
        rating.count({"Rookie": 1, "Regular": 1, "The book": 0.5})
    assert rating.score == pytest.approx(due, abs=25)


def test_book_play_draws_with_the_book_and_moves_the_rating_once(alice):
    match = rated(alice)
    close(match)
    change = RatingChange.objects.get()
    assert change.points == {"Rookie": 1, "Regular": 1, "The book": 0.5}
    assert (change.before, change.after, alice.ratings.get().score) == (1000, 1389, 1389)
    assert audit() == []


def test_an_unfinished_entry_loses_to_all_at_the_close(alice):
    match = rated(alice, rounds=2)
    assert not alice.ratings.exists()
    close(match)
    assert (alice.ratings.get().score, streak_of(alice)) == (889, 0)
    assert audit() == []


def test_walking_away_from_the_first_hand_is_a_loss_too(alice):
    entry = enter(rated_match(), alice)
    playing.deal(entry, playing.seat_in(entry), dollars(10), "test")
    close(entry.match)
    assert alice.ratings.get().score == 889


def test_an_entry_that_never_dealt_and_a_challenge_are_unrated(alice):
    close(enter(rated_match(), alice).match)
    play(enter(new_match(alice, table=VEGAS.with_flat_bets()), alice))
    assert not Rating.objects.exists()
    assert streak_of(alice) == 1


def test_a_rating_outlives_its_matches(alice):
    closing.delete_match(rated(alice))
    rated(alice, always_hit)
    assert alice.ratings.get().matches == 2
    assert audit() == []


@pytest.mark.parametrize(
    ("model", "field"),
    [
        *((Rating, field) for field in ("score", "best", "matches")),
        *((RatingChange, field) for field in ("number", "before", "after")),
    ],
)
def test_audit_works_a_rating_out_again(alice, model, field):
    rated(alice)
    model.objects.update(**{field: F(field) + 1})
    assert any(f": {field} is " in line for line in audit())


def test_audit_finds_a_match_that_was_not_counted_or_was_counted_wrongly(alice):
    rated(alice, always_hit)
    RatingChange.objects.update(points={"Rookie": 1, "Regular": 1, "The book": 1})
    assert any(": points is " in line for line in audit())
    Rating.objects.all().delete()
    assert any("has moved no rating" in line for line in audit())


def test_a_guests_rating_is_private_until_they_sign_up(alice, client):
    guest = make_player("guest-1", is_guest=True)
    rated(guest)
    assert "Strategy 1389 Improving Provisional" in words(client_of(guest).get("/profile/"))
    assert not guest.ratings.filter(listed=True).exists()
    sign_up("Gwen", PASSWORD, guest)
    assert guest.ratings.get(format=MatchFormat.HARD, listed=True).score == 1389
    assert "Best 1389, in 1 match" in words(client.get("/players/Gwen/"))
    assert audit() == []


def test_one_streak_counts_matches_and_drills(alice, as_alice):
    alice.streak_days.create(day=timezone.localdate() - timedelta(days=1), streak=6)
    take(as_alice, "strategy", best)
    assert streak_of(alice) == 7
    rated(alice)
    assert streak_of(alice) == 7


def test_yesterdays_ten_joins_the_days_on_either_side_of_it(alice):
    for day in (1, 2, 4, 3, 5):
        extend_streak(alice, date(2031, 1, day))
    assert list(alice.streak_days.order_by("day").values_list("streak", flat=True)) == [3, 4, 5]
