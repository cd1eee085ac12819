"""A live table as a casino shows it: cards and chips, and no figure that helps."""

from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from tables.coach import running_count
from tables.coach.counting import signed_count
from tables.drills.display import describe_tray
from tables.engine import format_money
from tables.live.room import Room
from tables.models import CasinoPractice
from tables.play.display.state import TableState
from tables.simulator import Ramp
from tables.simulator.optimum import RAMP_COUNTS
from tables.simulator.ramp import describe_bets


class Pace(NamedTuple):
    label: str
    beat: int  # one of the dealing speeds in the table's options


PACES = {1400: Pace("Relaxed", 420), 800: Pace("Brisk", 240), 300: Pace("Fast", 120)}  # by bot_pace

# By whether the cards have just been shuffled, and then by whether the answer was right.
_QUESTIONS = {
    False: "What is the running count?",
    True: "What was the running count before the shuffle?",
}
_VERDICTS = {
    (False, True): "Right: the count is {count}.",
    (False, False): "The count is {count}, not {said}.",
    (True, True): "Right: it was {count}. The new shoe starts at 0.",
    (True, False): "It was {count}, not {said}. The new shoe starts at 0.",
}


class Stage(NamedTuple):
    """How far the practice has come."""

    round: int
    rounds: int
    question: str  # empty unless it waits for the count
    is_over: bool
    is_watching: bool  # a round that is sat out
    verdict: str  # on the count just given
    was_right: bool


def stage_of(practice: CasinoPractice, room: Room) -> Stage:
    dealt, verdict, was_right = practice.rounds_dealt, "", False
    if practice.checks and (check := practice.checks[-1])["round"] == dealt:
        said, count = check["said"], running_count(tuple(check["unseen"]))
        was_right = said == count
        verdict = _VERDICTS[room.shoe.is_fresh, was_right].format(
            count=signed_count(count), said=signed_count(said)
        )
    is_asking = practice.owes_count and not room.open_round
    return Stage(
        round=max(dealt, 1),
        rounds=practice.rounds,
        question=_QUESTIONS[room.shoe.is_fresh] if is_asking else "",
        is_over=practice.is_over and not (is_asking or room.open_round),
        is_watching=bool(room.open_round) and any(it["round"] == dealt for it in practice.sat_out),
        verdict=verdict,
        was_right=was_right,
    )


def steps_in_words(ramp: Ramp) -> list[tuple[str, str]]:
    """Each run of true counts with one bet, such as "+1 to +2" and "$25"."""

    def bet_at(count: int) -> str:
        bet = ramp.step_at(count)
        return describe_bets([bet] * ramp.spots_at(count)) if bet else "Sit out"

    steps = []
    for bet, run in groupby(RAMP_COUNTS, bet_at):
        counts = list(run)
        low, high = signed_count(counts[0]), signed_count(counts[-1])
        label = {
            (True, True): "Any count",
            (True, False): f"{high} or less",
            (False, True): f"{low} or more",
            (False, False): low if low == high else f"{low} to {high}",
        }[counts[0] == RAMP_COUNTS[0], counts[-1] == RAMP_COUNTS[-1]]
        steps.append((label, bet))
    return steps


def without_help(state: TableState, stage: Stage) -> TableState:
    felt = state.felt
    felt.hide_totals()
    if felt.result:  # It names the totals.
        outcome = f"{'win' if felt.net > 0 else 'lose'} {format_money(abs(felt.net))}"
        felt.result = f"You {outcome if felt.net else 'break even'}."
    if felt.settled and (piles := state.piles):
        # The cards stay in view, but the bet is judged from a tray that a dealer would have filled.
        state = replace(state, piles=piles._replace(tray_height=100 - piles.shoe_depth))
    betting = None if stage.question or stage.is_over else state.betting
    return replace(state, mode="Casino practice", hides_counts=True, grade=None, betting=betting)


def tray_of(state: TableState) -> str:
    """The drawing of the tray, in words."""
    piles = state.piles
    return describe_tray(piles.tray_height / 100, state.table.rules.decks) if piles else ""
