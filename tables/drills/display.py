"""A drill's question on the felt and, only once it is answered, what to say about it."""

from dataclasses import dataclass
from typing import NamedTuple

from tables.coach import Advice, Decision
from tables.engine import Move, describe_rules
from tables.felt.laying import lay_out_hand
from tables.felt.pieces import Felt
from tables.play.display.controls import HOTKEYS
from tables.strategy.counts import Count
from tables.strategy.links import calculator_url
from tables.strategy.values import EXAMPLE_STAKE, Bar, Rank, bars_for, in_dollars, ranks_for

from .questions import HandQuestion

PLAYS = (Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT, Move.SURRENDER)
INSURANCE = (Move.INSURE, Move.DECLINE)


class Feedback(NamedTuple):
    """The verdict on an answer."""

    tone: str  # right, fair or wrong
    headline: str
    line: str
    instead: Move | None = None  # the move to play, if it was not played


class AnswerButton(NamedTuple):
    move: Move
    key: str
    legal: bool
    tone: str = ""  # a verdict's, on the move played and on the one to play instead


@dataclass
class HandScene:
    felt: Felt
    prompt: str
    choices: list[AnswerButton]
    ranks: list[Rank]
    count: Count
    rules: list[str]
    verdict: Feedback | None = None
    bars: list[Bar] | None = None
    reason: str = ""
    index_note: str = ""
    calculator: str = ""


def hand_scene(question: HandQuestion) -> HandScene:
    position, (*hand, upcard) = question.position, question.cards
    has_hole_card = not position.rules.no_hole_card
    return HandScene(
        felt=lay_out_hand(hand, upcard, from_split=position.hands > 1, hole=has_hole_card),
        prompt=_prompt(question),
        choices=_choices(question),
        ranks=ranks_for(position.unseen, position.rules.decks),
        count=Count(position.unseen),
        rules=describe_rules(position.rules),
    )


def mark_answer(scene: HandScene, move: Move, verdict: Feedback) -> None:
    tones = {verdict.instead: "right", move: verdict.tone}
    scene.choices = [choice._replace(tone=tones.get(choice.move, "")) for choice in scene.choices]
    scene.verdict = verdict


def show_values(scene: HandScene, advice: Advice, decision: Decision) -> None:
    scene.reason, scene.index_note = advice.reason, decision.index_note
    scene.calculator = calculator_url(decision.position)
    scene.bars = bars_for(advice.values, best=advice.best, book=advice.book, chosen=decision.move)


def _prompt(question: HandQuestion) -> str:
    label = question.position.label
    after_split = ", after a split" if question.position.hands > 1 else ""
    asks = "Insurance?" if question.is_insurance else "Your move?"
    return f"{label.capitalize()}{after_split}. {asks}"


def _choices(question: HandQuestion) -> list[AnswerButton]:
    """Moves that are not open are there too, so that each button keeps its place."""
    return [
        AnswerButton(move, HOTKEYS[move], move in question.moves)
        for move in (INSURANCE if question.is_insurance else PLAYS)
    ]


def on_example_bet(bets: float) -> str:
    return f"{in_dollars(bets)} on a {EXAMPLE_STAKE} bet"


def describe_tray(share: float, decks: int) -> str:
    """For a screen reader: as rough as a look at the tray, so that it gives no exact count."""
    step = 5 if decks > 2 else 10
    return f"About {step * round(100 * share / step)}% full"


def in_decks(amount: float) -> str:
    return f"{amount:g} deck{'s' * (amount != 1)}"
