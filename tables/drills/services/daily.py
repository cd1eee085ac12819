"""Drawing the daily ten, and scoring it. Callers of `score` hold the drill's lock."""

from contextlib import suppress
from datetime import date, timedelta
from random import Random

from django.db import IntegrityError, transaction
from django.db.models import F

from tables.boards.services import extend_streak
from tables.coach import Decision
from tables.drills.question_makers import daily_questions
from tables.drills.questions import value_lost
from tables.engine import VEGAS
from tables.models import DailyAttempt, DailyPosition, Drill, load_book
from tables.strategy.books import store_book

DAILY_TABLE = VEGAS
KEPT = timedelta(days=30)


def position_of(day: date, number: int, rng: Random) -> DailyPosition:
    """The day's first visitor draws all ten."""
    wanted = DailyPosition.objects.filter(day=day, number=number)
    if position := wanted.first():
        return position
    book = store_book(DAILY_TABLE.rules)
    questions = daily_questions(DAILY_TABLE.rules, load_book(book.key), rng)
    # If another worker stores its ten first, those are the day's.
    with suppress(IntegrityError), transaction.atomic():
        DailyPosition.objects.bulk_create(
            DailyPosition(
                day=day, number=n, table=DAILY_TABLE.slug, book=book, question=question.to_record()
            )
            for n, question in enumerate(questions, 1)
        )
        for model in (DailyPosition, DailyAttempt):
            model.objects.filter(day__lt=day - KEPT).delete()
    return wanted.get()


def day_of(drill: Drill) -> date:
    return date.fromisoformat(drill.options["day"])


def score(drill: Drill, decision: Decision, right: bool) -> None:
    """The answer belongs to the day of its question, even after midnight."""
    day = day_of(drill)
    attempt, _ = drill.player.attempts.get_or_create(day=day)
    attempt.moves.append(decision.move.value)
    attempt.right += right
    attempt.lost += value_lost(decision)
    if attempt.is_finished:
        extend_streak(drill.player, day)
    attempt.save()
    DailyPosition.objects.filter(day=day, number=drill.options["number"]).update(
        answered=F("answered") + 1, right=F("right") + int(right)
    )
