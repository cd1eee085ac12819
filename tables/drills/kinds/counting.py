"""Counting: cards go by, and the player gives the Hi-Lo count."""

from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from django.http import QueryDict

from tables.coach import hi_lo
from tables.drills.display import Feedback
from tables.drills.forms import CountForm, CountingOptions, cleaned
from tables.drills.question_makers import count_question
from tables.drills.questions import Count, CountQuestion
from tables.drills.services import answering
from tables.engine import Card
from tables.models import Drill
from tables.web.guards import PlayerRequest
from tables.web.values import signed_count

from .base import DrillKind


@dataclass
class CountScene:
    prompt: str
    cards: list[Card]
    decks_unseen: str
    verdict: Feedback | None = None
    tally: list[tuple[Card, int]] | None = None  # the running count after each card


class CountingDrill(DrillKind):
    def ask(self, request: PlayerRequest, drill: Drill) -> None:
        given = CountingOptions.DEFAULTS | drill.options | request.GET.dict()
        options = cleaned(CountingOptions(given))
        if drill.awaits(options):
            return
        dealt = []
        if drill.answer and drill.options["decks"] == options["decks"]:
            last = CountQuestion.from_record(drill.question)
            dealt = last.earlier + last.cards
        question = count_question(options["decks"], options["cards"], self.rng, dealt)
        answering.ask(drill, options, question)

    def read(self, posted: QueryDict) -> list[int]:
        return list(cleaned(CountForm(posted)).values())

    def score(self, drill: Drill, answer: list[int]) -> None:
        right = Count(*answer) == CountQuestion.from_record(drill.question).count()
        answering.record(drill, answer, right)

    def context(self, drill: Drill, refused: QueryDict | None) -> dict[str, Any]:
        given = dict(zip(Count._fields, drill.answer or (), strict=False))
        return {
            "scene": _scene(drill),
            "options": CountingOptions(initial=drill.options),
            "counts": CountForm(refused, initial=given),
        }


def _scene(drill: Drill) -> CountScene:
    question = CountQuestion.from_record(drill.question)
    start = f"The count so far is {signed_count(question.start)}."
    scene = CountScene(
        prompt=f"Same shoe. {start}" if question.earlier else "A new shoe. Count from 0.",
        cards=question.cards,
        decks_unseen=f"{question.decks_unseen:g} deck{'s' * (question.decks_unseen > 1)}",
    )
    if drill.answer:
        given, count = Count(*drill.answer), question.count()
        line = (
            f"The running count is {signed_count(count.running)}. "
            f"With {scene.decks_unseen} unseen, the true count is {signed_count(count.true)}."
        )
        said = f"You said {signed_count(given.running)} and {signed_count(given.true)}"
        scene.verdict = (
            Feedback("right", "Both right", line)
            if given == count
            else Feedback("wrong", said, line)
        )
        _, *totals = accumulate((hi_lo(card.value) for card in scene.cards), initial=question.start)
        scene.tally = list(zip(scene.cards, totals, strict=True))
    return scene
