"""A live table as a casino shows it: cards and chips, and no figure that helps."""

from dataclasses import replace
from typing import NamedTuple

from tables.coach import running_count
from tables.coach.counting import signed_count
from tables.drills.display import describe_tray
from tables.engine import format_money
from tables.models import CasinoPractice, Shoe
from tables.play.display import TableState


class Pace(NamedTuple):
    label: str
    beat: int  # one of the dealing speeds in the table's options


PACES = {1400: Pace("Relaxed", 420), 800: Pace("Brisk", 240), 300: Pace("Fast", 120)}  # by bot_pace


class Stage(NamedTuple):
    """How far the practice has come."""

    round: int
    rounds: int
    is_asking: bool
    is_over: bool
    verdict: str  # on the count just given
    was_right: bool


def stage_of(practice: CasinoPractice, shoe: Shoe) -> Stage:
    session, verdict, was_right = practice.session, "", False
    if practice.checks and (check := practice.checks[-1])["round"] == session.rounds_dealt:
        said, count = check["said"], running_count(tuple(check["unseen"]))
        was_right = said == count
        verdict = (
            f"Right: the count is {signed_count(count)}."
            if was_right
            else f"The count is {signed_count(count)}, not {signed_count(said)}."
        )
    is_asking = practice.asks_about(shoe)
    is_over = practice.is_over and not is_asking
    round = max(session.rounds_dealt, 1)
    return Stage(round, practice.rounds, is_asking, is_over, verdict, was_right)


def without_help(state: TableState, stage: Stage) -> TableState:
    felt = state.felt
    felt.hide_totals()
    if felt.result:  # It names the totals.
        outcome = f"{'win' if felt.net > 0 else 'lose'} {format_money(abs(felt.net))}"
        felt.result = f"You {outcome if felt.net else 'break even'}."
    if felt.settled and (piles := state.piles):
        # The cards stay in view, but the bet is judged from a tray that a dealer would have filled.
        state = replace(state, piles=piles._replace(tray_height=100 - piles.shoe_depth))
    betting = None if stage.is_asking or stage.is_over else state.betting
    return replace(state, mode="Casino practice", hides_counts=True, grade=None, betting=betting)


def tray_of(state: TableState) -> str:
    """The drawing of the tray, in words."""
    piles = state.piles
    return describe_tray(piles.tray_height / 100, state.table.rules.decks) if piles else ""
