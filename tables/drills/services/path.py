"""The path from basic strategy to the casino test, and how far along it a player is."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db.models import Max
from django.urls import reverse_lazy
from django.utils.functional import Promise

from tables.models import CasinoPractice, Drill, Player
from tables.planner.services.ramps import has_winning_ramp

Kind = Drill.Kind


@dataclass(frozen=True)
class PathStep:
    """It is passed once `reached` gives `goal`. Its words must suit a beginner."""

    title: str
    about: str
    cards: str
    url: Promise
    reached: Callable[["PathProgress"], int]
    goal: int = 1
    unit: str = ""  # what the goal counts
    is_public: bool = False  # so a visitor needs no guest account for it


def _best_run(kind: str) -> Callable[["PathProgress"], int]:
    return lambda progress: progress.drills[kind].best_run if kind in progress.drills else 0


def _has_ramp(progress: "PathProgress") -> bool:
    return progress.player is not None and has_winning_ramp(progress.player)


def _best_report_card(progress: "PathProgress") -> int:
    practices = CasinoPractice.objects.filter(session__player=progress.player)
    return int(practices.aggregate(best=Max("parts_passed", default=0))["best"])


STEPS = (
    PathStep(
        "Basic strategy",
        "Learn the best move for each hand.",
        cards="AS 7D",
        url=reverse_lazy("drill-strategy"),
        goal=20,
        unit="right in a row",
        reached=_best_run(Kind.STRATEGY),
    ),
    PathStep(
        "Counting",
        "Keep a count as the cards go by.",
        cards="2D 5C QH",
        url=reverse_lazy("drill-counting"),
        goal=5,
        unit="right in a row",
        reached=_best_run(Kind.COUNTING),
    ),
    PathStep(
        "The discard tray",
        "Judge the decks left by eye.",
        cards="4H 9S",
        url=reverse_lazy("drill-tray"),
        goal=5,
        unit="right in a row",
        reached=_best_run(Kind.TRAY),
    ),
    PathStep(
        "Index plays",
        "Learn when the count changes the move.",
        cards="TD 6C",
        url=reverse_lazy("drill-index"),
        goal=20,
        unit="right in a row",
        reached=_best_run(Kind.INDEX),
    ),
    PathStep(
        "Your bet ramp",
        "Plan bets that rise with the count, and win.",
        cards="AC TH",
        url=reverse_lazy("ramp"),
        reached=_has_ramp,
        is_public=True,
    ),
    PathStep(
        "Casino practice",
        "The test: a full table, and no help.",
        cards="AH KS",
        url=reverse_lazy("casino"),
        goal=4,
        unit="parts of the report card",
        reached=_best_report_card,
    ),
)


class StepReached(NamedTuple):
    step: PathStep
    reached: int

    @property
    def is_passed(self) -> bool:
        return self.reached >= self.step.goal


class PathProgress:
    """One player's, or a visitor's. No step is locked."""

    def __init__(self, player: Player | None) -> None:
        self.player = player

    @cached_property
    def drills(self) -> Mapping[str, Drill]:
        return {drill.kind: drill for drill in self.player.drills.all()} if self.player else {}

    @cached_property
    def standings(self) -> list[StepReached]:
        return [StepReached(step, step.reached(self) if self.player else 0) for step in STEPS]

    @property
    def current(self) -> StepReached | None:
        """The first step that is not passed."""
        return next((standing for standing in self.standings if not standing.is_passed), None)

    @property
    def knows_true_counts(self) -> bool:
        """Whether the player has opened a drill that asks for one, or gives one."""
        counting = self.drills.get(Kind.COUNTING)
        in_counting = counting is not None and counting.options.get("counts") != "running"
        return in_counting or Kind.TRAY in self.drills or Kind.INDEX in self.drills

    def just_passed(self, drill: Drill) -> bool:
        """Whether the drill's latest answer brought its run to its step's goal."""
        goals = [step.goal for step in STEPS if str(step.url) == drill.get_absolute_url()]
        return drill.answer is not None and drill.run == drill.best_run and drill.run in goals
