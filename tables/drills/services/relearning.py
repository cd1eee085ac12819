"""When a mistake comes back."""

from datetime import datetime, timedelta

from django.utils import timezone

from tables.coach import Decision
from tables.models import Drill, Mistake
from tables.models.mistake import RIGHT_TO_LEARN

# After a try at a mistake, by the number of right answers in a row so far.
WAITS = (timedelta(minutes=5), timedelta(days=1), timedelta(days=3))


def reschedule(drill: Drill, decision: Decision) -> None:
    """An error in any drill starts its cell over. A right answer counts once the cell is due."""
    repeats = drill.mistakes()
    mistake = repeats.last()
    if decision.is_error:
        mistake = mistake or _new_mistake(drill, decision)
        mistake.streak = 0
    elif mistake and mistake.is_due:
        mistake.streak += 1
    else:
        return
    mistake.due_at = _due_at(drill, mistake.streak)
    mistake.save()
    repeats.filter(pk__lt=mistake.pk, due_at__isnull=False).update(due_at=None)


def _due_at(drill: Drill, streak: int) -> datetime | None:
    if streak == RIGHT_TO_LEARN:
        return None
    # An error in another drill is due at once, like one at the table.
    tried = streak or drill.kind == Drill.Kind.MISTAKES
    return timezone.now() + WAITS[streak] if tried else timezone.now()


def _new_mistake(drill: Drill, decision: Decision) -> Mistake:
    assert drill.book_id is not None
    return Mistake(
        player_id=drill.player_id,
        table=drill.table,
        book_id=drill.book_id,
        cell=drill.to_hand().cell,
        decision=decision.to_record(),
        cost=decision.cost,
    )
