"""One question and one answer, the same way in every drill.

Asking and answering each raise the drill's revision, and write only if it has not moved since
the drill was read. Of any number of answers to one question, therefore, only the first counts.
"""

from typing import Any

from tables.drills.questions import Question
from tables.models import Drill, Player
from tables.play.services.seats import Stale


def drill_of(player: Player, kind: str) -> Drill:
    """Its row is not stored until it has a question."""
    return player.drills.filter(kind=kind).first() or Drill(player=player, kind=kind)


def ask(
    drill: Drill,
    options: dict[str, Any],
    question: Question,
    table: str = "",
    book: str | None = None,
    saved_name: str = "",
) -> None:
    """If another request gets in first, the drill holds that one's question instead."""
    if drill.pk is None:
        drill.pk = Drill.objects.get_or_create(player=drill.player, kind=drill.kind)[0].pk
    fields = {"options": options, "question": question.to_record(), "table": table, "book_id": book}
    try:
        _next_revision(drill, answer=None, saved_name=saved_name, **fields)
    except Stale:
        drill.refresh_from_db()


def record(drill: Drill, answer: object, right: bool, **changes: Any) -> None:
    if not drill.is_open:
        raise Stale
    run = drill.run + 1 if right else 0
    _next_revision(
        drill,
        answer=answer,
        answered=drill.answered + 1,
        right=drill.right + right,
        run=run,
        best_run=max(drill.best_run, run),
        **changes,
    )


def _next_revision(drill: Drill, **changes: Any) -> None:
    """One UPDATE locks the drill, compares its revision and saves the changes."""
    changes["revision"] = drill.revision + 1
    if not Drill.objects.filter(pk=drill.pk, revision=drill.revision).update(**changes):
        raise Stale
    for name, value in changes.items():
        setattr(drill, name, value)
