"""Counting: cards go by, and the player gives the Hi-Lo count."""

from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from django.http import QueryDict

from tables.coach import hi_lo
from tables.coach.counting import signed_count
from tables.drills.display import Feedback, in_decks
from tables.drills.forms import CountForm, CountingOptions, RunningCountForm, cleaned
from tables.drills.question_makers import count_question
from tables.drills.questions import BothCounts, CountQuestion
from tables.drills.services import answering
from tables.engine import Card
from tables.models import Drill
from tables.web.guards import PlayerRequest

from .base import DrillKind


@dataclass
class CountScene:
    prompt: str
    cards: list[Card]
    decks_unseen: str
    verdict: Feedback | None = None
    tally: list[tuple[Card, int]] | None = None  # the running count after each card


class CountingDrill(DrillKind):
    """A beginner is asked for the running count alone. Every count that is given must be right."""

    def ask(self, request: PlayerRequest, drill: Drill) -> None:
        last = _options_of(drill)
        options = cleaned(CountingOptions(last | request.GET.dict()))
        if drill.is_open and options == last:
            return
        dealt = []
        if drill.answer and last["decks"] == options["decks"]:
            question = CountQuestion.from_record(drill.question)
            dealt = question.earlier + question.cards
        question = count_question(options["decks"], options["cards"], self.rng, dealt)
        answering.ask(drill, options, question)

    def read(self, drill: Drill, posted: QueryDict) -> list[int]:
        form = CountForm if _asks_both(drill) or "true" in posted else RunningCountForm
        return list(cleaned(form(posted)).values())

    def score(self, drill: Drill, answer: list[int]) -> None:
        verdict = _feedback(CountQuestion.from_record(drill.question), answer)
        answering.record(drill, answer, right=verdict.tone == "right")

    def context(self, drill: Drill, refused: QueryDict | None) -> dict[str, Any]:
        given = dict(zip(BothCounts._fields, drill.answer or (), strict=False))
        form = CountForm if _asks_both(drill) else RunningCountForm
        return {
            "scene": _scene(drill),
            "asks_both": _asks_both(drill),
            "options": CountingOptions(initial=_options_of(drill)),
            "counts": form(refused, initial=given),
        }


def _options_of(drill: Drill) -> dict[str, Any]:
    """Release 1.0 had no `counts` option, and always asked for both."""
    return {"counts": "both"} | drill.options if drill.options else CountingOptions.DEFAULTS


def _asks_both(drill: Drill) -> bool:
    return bool(_options_of(drill)["counts"] == "both")


def _scene(drill: Drill) -> CountScene:
    question = CountQuestion.from_record(drill.question)
    start = f"The count so far is {signed_count(question.start)}."
    scene = CountScene(
        prompt=f"Same shoe. {start}" if question.earlier else "A new shoe. Count from 0.",
        cards=question.cards,
        decks_unseen=in_decks(question.decks_unseen),
    )
    if drill.answer:
        scene.verdict = _feedback(question, drill.answer)
        _, *totals = accumulate((hi_lo(card.value) for card in scene.cards), initial=question.start)
        scene.tally = list(zip(scene.cards, totals, strict=True))
    return scene


def _feedback(question: CountQuestion, given: list[int]) -> Feedback:
    count, gave_both = question.count(), len(given) == len(BothCounts._fields)
    line = f"The running count is {signed_count(count.running)}."
    if gave_both:
        unseen = in_decks(question.decks_unseen)
        line += f" With {unseen} unseen, the true count is {signed_count(count.true)}."
    if given == list(count[: len(given)]):
        return Feedback("right", "Both right" if gave_both else "Right", line)
    return Feedback("wrong", f"You said {' and '.join(map(signed_count, given))}", line)
