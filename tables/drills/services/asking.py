"""What each drill asks next. An open question stays until it is answered, or the options change."""

from random import SystemRandom
from typing import Any

from tables.coach import Cell
from tables.coach.cells import ROWS
from tables.drills import question_makers as makers
from tables.engine import TABLES
from tables.models import DailyAttempt, Drill, Mistake, load_book
from tables.models.mistake import RIGHT_TO_LEARN
from tables.web.books import store_book

from .answering import ask
from .daily import position_of

# The system's randomness has no seed, so no question can be worked out ahead.
rng = SystemRandom()


def ask_mistake(drill: Drill, mistake: Mistake) -> None:
    options = {"mistake": mistake.pk}
    if not drill.awaits(options):
        decision = mistake.to_decision()
        question = makers.hand_question(decision.position, decision.values, rng)
        ask(drill, options, question, mistake.table, mistake.book_id)


def ask_strategy(drill: Drill, options: dict[str, Any]) -> None:
    """The options are a `table`, and its `hands` or one `cell`."""
    if drill.awaits(options):
        return
    table = TABLES[options["table"]]
    key = store_book(table.rules).key
    book, just_asked = load_book(key), [drill.to_hand().cell] if drill.question else []
    if "cell" in options:
        cell = Cell.parse(options["cell"])
        if options == drill.options:
            cell = makers.pick_cell(makers.cell_weights(cell), rng, but=just_asked)
    else:
        streaks = drill.player.mistakes.filter(book=key).queue().values_list("cell", "streak")
        weak = {cell: RIGHT_TO_LEARN - streak for cell, streak in streaks}
        sections = [section for section in ROWS if options["hands"] in (section, "all")]
        cell = makers.pick_cell(makers.chart_weights(book, sections, weak), rng, but=just_asked)
    ask(drill, options, makers.strategy_question(table.rules, book, cell, rng), table.slug, key)


def ask_count(drill: Drill, options: dict[str, Any]) -> None:
    """The options are the shoe's `decks`, the number of `cards` and their `pace`."""
    if drill.awaits(options):
        return
    dealt = []
    if drill.answer and drill.options["decks"] == options["decks"]:
        last = drill.to_count()
        dealt = last.earlier + last.cards
    ask(drill, options, makers.count_question(options["decks"], options["cards"], rng, dealt))


def ask_daily(drill: Drill, attempt: DailyAttempt) -> None:
    """Read the attempt after the drill. An answer in between then makes the drill stale."""
    number = len(attempt.moves) + 1
    options = {"day": attempt.day.isoformat(), "number": number}
    if not drill.awaits(options):
        position = position_of(attempt.day, number, rng)
        ask(drill, options, position.to_hand(), position.table, position.book_id)
