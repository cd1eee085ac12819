"""Every entry that has ended gets its result, and every closed match its places."""

from typing import Any

from django.db import migrations
from django.db.models import Q
from django.utils import timezone


def store_results(apps: Any, schema_editor: Any) -> None:
    Match, Result = apps.get_model("tables", "Match"), apps.get_model("tables", "Result")
    Match.objects.update(time_breaks_ties=False)
    now = timezone.now()
    for match in Match.objects.order_by("pk"):
        ended = match.entries.filter(removed=False).exclude(session__ended_at=None)
        results = [
            Result(
                match=match,
                entry=entry,
                player_id=entry.player_id,
                name=entry.name,
                played=entry.session.rounds_played,
                score=round(entry.session.skill, 9) if entry.session.rounds_played else None,
                graded=entry.session.graded,
                errors=entry.session.errors,
                chips=entry.session.net,
                finished_at=entry.session.ended_at,
            )
            for entry in ended.select_related("session").order_by("pk")
        ]
        # One with a hand still open is placed by the task that settles the hand.
        is_closed = match.closes_at is not None and match.closes_at <= now
        if is_closed and not match.entries.filter(session__ended_at=None).exists():
            shut_out = ended.filter(Q(player__hidden_by_staff=True) | Q(player__is_active=False))
            unplaced = set(shut_out.values_list("pk", flat=True)) if match.day else set()
            give_places([it for it in results if it.played and it.entry_id not in unplaced])
            Match.objects.filter(pk=match.pk).update(placed_at=match.closes_at)
        Result.objects.bulk_create(results, batch_size=500)
        # If the book went broke, its rounds are not known here, and a task plays them again.
        if match.book_net is not None and match.starting_bankroll + match.book_net >= match.min_bet:
            figures = {"played": match.rounds, "score": 0, "graded": 0, "errors": 0}
            match.results.create(
                house="The book", name="The book", chips=match.book_net, finished_at=now, **figures
            )
            Match.objects.filter(pk=match.pk).update(house_has_played=True)


def give_places(results: list[Any]) -> None:
    """By rounds, skill and chips. Equals share a place."""

    def rank(result: Any) -> tuple[int, float, int]:
        return result.played, result.score, result.chips

    first_of_rank: dict[tuple[int, float, int], int] = {}
    for number, result in enumerate(sorted(results, key=rank, reverse=True), start=1):
        result.place = first_of_rank.setdefault(rank(result), number)


class Migration(migrations.Migration):
    dependencies = [("tables", "0007_nicknames_and_staff_log")]

    operations = [migrations.RunPython(store_results, migrations.RunPython.noop)]
