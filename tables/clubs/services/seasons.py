"""A night's points, and the end of a season."""

from collections import Counter
from collections.abc import Iterable

from django.db.models import QuerySet
from django.utils import timezone

from tables.engine import IllegalMove
from tables.models import Club, Member, Night, Result, Score, Season

from .clubs import locked


def points_by_place(places: Iterable[int]) -> dict[int, float]:
    """One for finishing, one for each finisher beaten, and a half for each tie."""
    points, beaten = {}, 0
    for place, sharing in sorted(Counter(places).items(), reverse=True):
        points[place] = 1 + beaten + (sharing - 1) / 2
        beaten += sharing
    return points


def score_night(club: Club, night_id: int) -> None:
    """Once its match has places. It goes to the season that is running then."""
    with locked(club, even_if_closed=True):
        if (night := Night.objects.to_score().filter(pk=night_id).first()) is None:
            return
        results = night.match.results.of_people()
        _note(results, club.members.active())
        finished = results.filter(played=night.match.rounds, place__isnull=False)
        places = {result.pk: result.place or 0 for result in finished}
        points, best = points_by_place(places.values()), min(places.values(), default=0)
        scores = list(night.scores.filter(result__in=finished))
        for score in scores:
            place = places[score.result_id]
            score.points, score.is_win = points[place], place == best
        Score.objects.bulk_update(scores, ["points", "is_win"], batch_size=100)
        night.season, night.finishers = club.seasons.latest(), len(places)
        night.save()


def note_results(member: Member) -> None:
    """Tie a place to what its player has played in nights that await their points."""
    unscored = Night.objects.unscored().filter(match__club=member.club_id).values("match")
    _note(Result.objects.filter(match__in=unscored, player=member.player_id), [member])


def _note(results: QuerySet[Result], members: Iterable[Member]) -> None:
    by_player = {member.player_id: member for member in members if member.player_id}
    scores = [
        Score(night_id=result.match_id, member=by_player[result.player_id], result=result)
        for result in results.filter(played__gt=0)
        if result.player_id and result.player_id in by_player
    ]
    Score.objects.bulk_create(scores, ignore_conflicts=True)


def end_season(club: Club, number: int) -> Season:
    """`number` is the season that the page showed, so a second press cannot end the next."""
    with locked(club):
        season = club.seasons.latest()
        if season.number != number:
            raise IllegalMove("That season has already ended.")
        unscored = Night.objects.unscored().filter(match__club=club).select_related("match")
        if any(not night.match.is_waiting for night in unscored):
            raise IllegalMove("A night has no points yet. End the season once it has closed.")
        if not season.nights.counted().exists():
            raise IllegalMove("Nobody has finished a night this season, so it has no champion.")
        season.ended_at = timezone.now()
        season.save()
        club.seasons.create(number=number + 1, best_nights=season.best_nights)
    return season
