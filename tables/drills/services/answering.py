"""One question and one answer, the same way in every drill.

Asking and answering each raise the drill's revision, and write only if it has not moved since
the drill was read. Of any number of answers to one question, therefore, only the first counts.
"""

from typing import Any

from django.db import transaction

from tables.coach import Grade
from tables.drills.questions import Count, CountQuestion, HandQuestion
from tables.engine import Move
from tables.models import Drill, Player
from tables.play.services.seats import Stale

from . import daily
from .relearning import reschedule


def drill_of(player: Player, kind: Drill.Kind) -> Drill:
    return player.drills.get_or_create(kind=kind)[0]


def ask(
    drill: Drill,
    options: dict[str, Any],
    question: HandQuestion | CountQuestion,
    table: str = "",
    book: str | None = None,
) -> None:
    """If another request gets in first, the drill holds that one's question instead."""
    fields = {"options": options, "question": question.to_record(), "table": table, "book_id": book}
    try:
        _next_revision(drill, answer=None, **fields)
    except Stale:
        drill.refresh_from_db()


def require_open(drill: Drill, ticket: str) -> None:
    if not drill.is_open or ticket != drill.ticket:
        raise Stale


def answer_hand(drill: Drill, move: Move) -> None:
    """The daily ten asks for the best move. Elsewhere any move is right that is no error."""
    decision, is_daily = drill.to_advice().grade(move), drill.kind == Drill.Kind.DAILY
    right = decision.grade is Grade.BEST if is_daily else not decision.is_error
    with transaction.atomic():
        _record(drill, move.value, right)
        reschedule(drill, decision)
        if is_daily:
            daily.score(drill, decision)


def answer_count(drill: Drill, count: Count) -> None:
    _record(drill, list(count), right=count == drill.to_count().count())


def _record(drill: Drill, answer: str | list[int], right: bool) -> None:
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
    )


def _next_revision(drill: Drill, **changes: Any) -> None:
    """One UPDATE locks the drill, compares its revision and saves the changes."""
    changes["revision"] = drill.revision + 1
    if not Drill.objects.filter(pk=drill.pk, revision=drill.revision).update(**changes):
        raise Stale
    for name, value in changes.items():
        setattr(drill, name, value)
