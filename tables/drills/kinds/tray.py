"""The discard tray: the decks left, judged by eye, and then the true count."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from django.http import QueryDict

from tables.coach import true_count
from tables.coach.counting import signed_count
from tables.drills.display import Feedback, describe_tray, in_decks
from tables.drills.forms import TrayForm, TrayOptions, cleaned
from tables.drills.question_makers import tray_question
from tables.drills.questions import TrayQuestion, tray_tolerance
from tables.drills.services import answering
from tables.engine import PACK
from tables.models import Drill
from tables.web.guards import PlayerRequest

from .base import DrillKind

TRAY_HEIGHT = 200  # of a whole shoe, in the drawing's units


@dataclass
class TrayScene:
    prompt: str
    description: str  # of the drawing
    discards: float  # the pile's height
    deck: float  # one deck's height
    marks: list[tuple[int, float]]  # decks left, and the height at which they are
    step: float
    verdict: Feedback | None = None


class TrayDrill(DrillKind):
    def ask(self, request: PlayerRequest, drill: Drill) -> None:
        options = cleaned(TrayOptions(TrayOptions.DEFAULTS | drill.options | request.GET.dict()))
        if not drill.awaits(options):
            answering.ask(drill, options, tray_question(options["decks"], self.rng))

    def read(self, drill: Drill, posted: QueryDict) -> list[float]:
        return list(cleaned(TrayForm(posted)).values())

    def score(self, drill: Drill, answer: list[Any]) -> None:
        verdict = judge(TrayQuestion(**drill.question), *answer)
        answering.record(drill, answer, right=verdict.tone == "right")

    def context(self, drill: Drill, refused: QueryDict | None) -> dict[str, Any]:
        question = TrayQuestion(**drill.question)
        scene, given = _scene(question), {}
        if drill.answer:
            left, true = drill.answer
            scene.verdict, given = judge(question, left, true), {"left": f"{left:g}", "true": true}
        return {
            "scene": scene,
            "options": TrayOptions(initial=drill.options),
            "counts": TrayForm(refused, initial=given),
        }


def judge(question: TrayQuestion, left: float, true: int) -> Feedback:
    """The true count may follow from the player's own estimate, if that is close enough."""
    exact = true_count(question.running, question.unseen)
    actual = f"{in_decks(round(float(question.decks_left), 2))} left"
    estimate = Fraction(str(left))
    if abs(estimate - question.decks_left) > tray_tolerance(question.decks):
        line = f"There are {question.unseen} cards, or {actual}."
        line += f" The true count is {signed_count(exact)}."
        return Feedback("wrong", f"You said {in_decks(left)}", line)
    own = math.floor(question.running / estimate)
    division = f"{signed_count(question.running)}\u00a0÷\u00a0{left:g}"
    line = f"{actual}. {division} rounds down to {signed_count(own)}."
    if own != exact:
        line += f" To the card, it is {signed_count(exact)}."
    if true in (own, exact):
        return Feedback("right", "Both right", line)
    return Feedback("wrong", f"Good eye, but not {signed_count(true)}", line)


def _scene(question: TrayQuestion) -> TrayScene:
    decks, deck = question.decks, TRAY_HEIGHT / question.decks
    share = question.dealt / (decks * len(PACK))
    return TrayScene(
        prompt=f"A {decks}-deck shoe. The running count is {signed_count(question.running)}.",
        description=describe_tray(share, decks),
        discards=round(TRAY_HEIGHT * share, 1),
        deck=round(deck, 1),
        marks=[(decks - dealt, round(deck * dealt, 1)) for dealt in range(decks + 1)],
        step=float(tray_tolerance(decks)),
    )
