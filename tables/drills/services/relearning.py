"""When a mistake comes back."""

from datetime import timedelta

from django.utils import timezone

from tables.coach import Decision
from tables.drills.questions import HandQuestion
from tables.models import Drill, Mistake
from tables.models.mistake import RIGHT_TO_LEARN, MistakeQuerySet

# After a try at a mistake, by the number of right answers in a row so far.
WAITS = (timedelta(minutes=5), timedelta(days=1), timedelta(days=3))


def repeats_of(drill: Drill) -> MistakeQuerySet:
    """The player's own mistakes in the question's cell, oldest first."""
    cell = HandQuestion.from_record(drill.question).cell
    same = Mistake.objects.filter(player=drill.player_id, book=drill.book_id, cell=cell)
    return same.revealed().order_by("pk")


def reschedule(drill: Drill, decision: Decision, error_wait: timedelta = timedelta()) -> None:
    """An error in any drill starts its cell over. A right answer counts once the cell is due."""
    repeats, now = repeats_of(drill), timezone.now()
    mistake = repeats.last()
    if decision.is_error:
        mistake = mistake or _new_mistake(drill, decision)
        mistake.streak, mistake.due_at = 0, now + error_wait
    elif mistake and mistake.is_due:
        mistake.streak += 1
        mistake.due_at = now + WAITS[mistake.streak] if mistake.streak < RIGHT_TO_LEARN else None
    else:
        return
    mistake.save()
    repeats.filter(pk__lt=mistake.pk, due_at__isnull=False).update(due_at=None)


def _new_mistake(drill: Drill, decision: Decision) -> Mistake:
    assert drill.book_id is not None
    return Mistake(
        player_id=drill.player_id,
        table=drill.table,
        saved_name=drill.saved_name,
        book_id=drill.book_id,
        cell=HandQuestion.from_record(drill.question).cell,
        decision=decision.to_record(),
        cost=decision.cost,
    )
