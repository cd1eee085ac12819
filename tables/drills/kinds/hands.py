"""What the drills that ask for a move share."""

from typing import Any

from django.db import transaction
from django.http import QueryDict

from tables.coach import Advice, Decision
from tables.drills.display import Feedback, hand_scene, in_bets, show_verdict
from tables.drills.questions import HandQuestion
from tables.drills.services import answering, relearning
from tables.engine import Move
from tables.models import Drill, load_book

from .base import DrillKind


class HandDrill(DrillKind):
    """Any move is right that is no error."""

    def read(self, drill: Drill, posted: QueryDict) -> str:
        return Move.parse(posted.get("move", "")).value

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
            show_verdict(scene, advice, decision, self.feedback(decision))
        return {"scene": scene}

    def is_right(self, decision: Decision) -> bool:
        return not decision.is_error

    def feedback(self, decision: Decision) -> Feedback:
        book = f"The book says {decision.book.label.lower()}."
        if decision.grade and decision.is_error:
            cost = f"Your move costs {in_bets(decision.cost)}."
            return Feedback("wrong", decision.grade.label, f"{book} {cost}", decision.book)
        if decision.is_deviation:
            gain = f"With these cards your move gains {in_bets(decision.skill)}."
            return Feedback("right", "Well spotted", f"{book} {gain}")
        return Feedback("right", "Right", book)

    def follow_up(self, drill: Drill, decision: Decision) -> None:
        """What else an answer changes. It runs under the drill's lock."""
        relearning.reschedule(drill, decision)


def advice_on(drill: Drill) -> Advice:
    assert drill.book_id is not None
    return HandQuestion.from_record(drill.question).advice(load_book(drill.book_id))
