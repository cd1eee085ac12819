"""The daily ten: the same positions for everyone, where only the best move is right."""

from typing import Any, NamedTuple

from django.http import HttpResponse, QueryDict
from django.utils import timezone
from django.utils.formats import date_format

from tables.coach import Decision, Grade
from tables.drills.display import Feedback, on_example_bet
from tables.drills.questions import HandQuestion, value_lost
from tables.drills.services import answering, daily
from tables.engine import IllegalMove, Move
from tables.models import DailyAttempt, DailyPosition, Drill
from tables.models.daily import ONE_DAY
from tables.strategy.links import calculator_url
from tables.web.guards import PlayerRequest
from tables.web.responses import go_to

from .hands import HandDrill, advice_on


class DailyLine(NamedTuple):
    position: DailyPosition
    decision: Decision
    verdict: Feedback
    lost: float
    calculator: str


class DailyDrill(HandDrill):
    def ask(self, request: PlayerRequest, drill: Drill) -> HttpResponse | None:
        # The attempt is read after the drill, so an answer in between makes the drill stale.
        attempt = request.user.attempts.current()
        if attempt.is_finished:
            return go_to(request, attempt.get_absolute_url())
        self.ask_next(drill, attempt)
        return None

    def ask_next(self, drill: Drill, attempt: DailyAttempt) -> None:
        number = len(attempt.moves) + 1
        options = {"day": attempt.day.isoformat(), "number": number}
        if not drill.awaits(options):
            position = daily.position_of(attempt.day, number, self.rng)
            question = HandQuestion.from_record(position.question)
            answering.ask(drill, options, question, position.table, position.book_id)

    def score(self, drill: Drill, answer: str) -> None:
        day = daily.day_of(drill)
        if day < timezone.localdate() - ONE_DAY:
            self.ask_next(drill, drill.player.attempts.current())
            raise IllegalMove(
                f"Not counted: the ten of {date_format(day, 'j F')} have expired. Here are today’s."
            )
        super().score(drill, answer)

    def is_right(self, decision: Decision) -> bool:
        return decision.grade is Grade.BEST

    def feedback(self, decision: Decision) -> Feedback:
        """Book and index play can leave value on the table here, and are not called wrong."""
        if self.is_right(decision):
            return super().feedback(decision)
        best = decision.best
        line = f"In this shoe “{best.label}” is better by {on_example_bet(value_lost(decision))}."
        if decision.grade and decision.is_error:
            return Feedback("wrong", decision.grade.label, line, best)
        if decision.is_deviation:
            return Feedback("fair", "Better than the book", line, best)
        return Feedback("fair", "Index play" if decision.skill else "Book play", line, best)

    def follow_up(self, drill: Drill, decision: Decision) -> None:
        super().follow_up(drill, decision)
        daily.score(drill, decision, self.is_right(decision))

    def context(self, drill: Drill, refused: QueryDict | None) -> dict[str, Any]:
        day, today = daily.day_of(drill), timezone.localdate()
        return super().context(drill, refused) | {
            "attempt": drill.player.attempts.filter(day=day).first(),
            "day": day,
            "is_past": day < today,
            "is_last_chance": day == today - ONE_DAY,
        }

    def results(self, attempt: DailyAttempt) -> list[DailyLine]:
        lines = []
        positions = DailyPosition.objects.filter(day=attempt.day).order_by("number")
        for position, move in zip(positions, attempt.moves, strict=True):
            decision = advice_on(position).grade(Move(move))
            verdict, calculator = self.feedback(decision), calculator_url(decision.position)
            lines.append(DailyLine(position, decision, verdict, value_lost(decision), calculator))
        return lines
