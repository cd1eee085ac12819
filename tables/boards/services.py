"""Keeping winnings, ratings and streaks up to date."""

from datetime import date, datetime

from django.db import transaction
from django.db.models import F

from tables.models import Player, Rating, RatingChange, Result, Session, WinningsStanding
from tables.models.daily import ONE_DAY
from tables.models.standings import ALL_TIME, month_of


def post_winnings(session: Session, ended_at: datetime) -> None:
    result = {"session": session, "score": session.net}
    for period in (ALL_TIME, month_of(ended_at)):
        row = {"player": session.player, "table": session.table, "period": period}
        if not WinningsStanding.objects.filter(**row, score__gte=session.net).exists():
            WinningsStanding.objects.update_or_create(
                **row,
                defaults=result,
                create_defaults=result | {"listed": _is_listed(session.player_id)},
            )


def post_result(result: Result) -> None:
    """Call it in the transaction that stores a person's result, after the house players' own."""
    if result.player is None:
        return
    if result.played == result.match.rounds:
        extend_streak(result.player, result.finished_at.date())
    if points := points_of(result):
        _rate(result, result.player, points)


def points_of(result: Result) -> dict[str, float]:
    """Against each house player, by name. Empty unless the result is rated."""
    match, score = result.match, result.score
    if score is None or not match.is_rated or (result.entry and result.entry.unrated):
        return {}
    house = match.results.exclude(house="").values_list("name", "score")
    if result.played < match.rounds:
        return {name: 0 for name, _ in house}
    return {name: 0.5 if score == theirs else int(score > (theirs or 0)) for name, theirs in house}


def _rate(result: Result, player: Player, points: dict[str, float]) -> None:
    listed = _is_listed(player.pk)  # Its lock also makes two of a player's matches take turns.
    rating, _ = Rating.objects.get_or_create(
        player=player, format=result.match.format, defaults={"listed": listed}
    )
    before = rating.score
    rating.count(points)
    rating.last_match_at = result.finished_at
    rating.save()
    rating.changes.create(
        result=result, number=rating.matches, points=points, before=before, after=rating.score
    )


def extend_streak(player: Player, day: date) -> None:
    """`day` is today, or yesterday for a daily ten that ran past midnight."""
    days = player.streak_days
    known = dict(days.values_list("day", "streak"))
    if day in known:
        return
    streak = known.get(day - ONE_DAY, 0) + 1
    if days.get_or_create(day=day, defaults={"streak": streak})[1]:
        days.filter(day=day + ONE_DAY).update(streak=F("streak") + streak)
        days.filter(day__lt=day - 2 * ONE_DAY).delete()


def leave_ratings_behind(guest: Player) -> None:
    """Before a guest's matches pass to an account, whose own ratings they do not move."""
    RatingChange.objects.filter(rating__player=guest).update(rating=None)


@transaction.atomic
def relist(player: Player) -> None:
    """Call after saving a change that `Player.is_listed` depends on, and after signing up."""
    listed = _is_listed(player.pk)
    player.winnings.update(listed=listed)
    player.ratings.update(listed=listed)


def _is_listed(pk: int) -> bool:
    # Read under a lock, or a first standing could slip past an opt-out made at the same moment.
    return Player.objects.select_for_update(no_key=True).get(pk=pk).is_listed
