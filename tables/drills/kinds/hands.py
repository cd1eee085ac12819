"""What the drills that ask for a move share."""

from typing import Any

from django.db import transaction
from django.http import QueryDict

from tables.coach import Advice, Decision
from tables.drills.display import Feedback, hand_scene, mark_answer, on_example_bet, show_values
from tables.drills.questions import HandQuestion
from tables.drills.services import answering, relearning
from tables.engine import Move
from tables.models import DailyPosition, Drill, load_book
from tables.strategy.count_guides import guide_for

from .base import DrillKind


class HandDrill(DrillKind):
    """Any move is right that is no error, which includes one that follows its index."""

    def score(self, drill: Drill, answer: str) -> None:
        decision = advice_on(drill).grade(Move(answer))
        with transaction.atomic():
            answering.record(drill, answer, self.is_right(decision))
            self.follow_up(drill, decision)

    def context(self, drill: Drill, refused: QueryDict | None) -> dict[str, Any]:
        question = HandQuestion.from_record(drill.question)
        scene = hand_scene(question)
        if drill.answer:
            advice = advice_on(drill)
            decision = advice.grade(Move(drill.answer))
            mark_answer(scene, decision.move, self.feedback(decision))
            show_values(scene, advice, decision)
        return {"scene": scene}

    def is_right(self, decision: Decision) -> bool:
        return not decision.is_error

    def feedback(self, decision: Decision) -> Feedback:
        book = decision.book_note
        if decision.grade and decision.is_error:
            cost = f"Your move costs {on_example_bet(decision.cost)}."
            return Feedback("wrong", decision.grade.label, f"{book} {cost}", decision.book)
        if decision.is_deviation:
            gain = f"With these cards your move gains {on_example_bet(decision.skill)}."
            return Feedback("right", "Well spotted", f"{book} {gain}")
        if decision.skill < 0:
            return Feedback("right", "Index play", f"{book} A counter plays it your way.")
        return Feedback("right", "Right", book)

    def follow_up(self, drill: Drill, decision: Decision) -> None:
        """What else an answer changes. It runs under the drill's lock."""
        relearning.reschedule(drill, decision)


def advice_on(row: Drill | DailyPosition) -> Advice:
    assert row.book_id is not None
    question = HandQuestion.from_record(row.question)
    return question.advice(load_book(row.book_id), guide_for(question.position.rules))
