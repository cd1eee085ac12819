"""Basic strategy: two-card hands off a full shoe, the close calls and weak spots most."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpResponse, QueryDict

from tables.coach import Book, Cell, Decision
from tables.coach.cells import ROWS
from tables.drills import question_makers as makers
from tables.drills.display import Feedback
from tables.drills.forms import StrategyOptions, cleaned
from tables.drills.questions import HandQuestion
from tables.drills.services import answering
from tables.drills.services.rules import table_for
from tables.models import Drill, Mistake, load_book
from tables.models.mistake import RIGHT_TO_LEARN
from tables.strategy.books import store_book
from tables.strategy.waiting import wait_for_book
from tables.web.guards import PlayerRequest

from .base import leave_for_custom_rules
from .hands import HandDrill


class StrategyDrill(HandDrill):
    def ask(self, request: PlayerRequest, drill: Drill) -> HttpResponse | None:
        if elsewhere := leave_for_custom_rules(request):
            return elsewhere
        # The table and the hands are remembered, but a cell is drilled only when asked for.
        given = StrategyOptions.remembered(drill) | {"cell": "", "cells": ""} | request.GET.dict()
        form = StrategyOptions(request.user, given)
        options = {name: value for name, value in cleaned(form).items() if value}
        # A link to a cell always opens on that cell. Only "Next" goes on to its neighbours.
        first = "" if "next" in request.GET else options.get("cell", "")
        if drill.awaits(options) and first in ("", _cell_asked(drill)):
            return None
        table = table_for(request.user, options["table"])
        if waiting := wait_for_book(request, table.rules):
            return waiting
        key = store_book(table.rules).key
        book = load_book(key)
        cell = Cell.parse(first) if first else self._next_cell(drill, options, book, key)
        question = makers.strategy_question(table.rules, book, cell, self.rng)
        answering.ask(drill, options, question, book=key, **Drill.naming(table))
        return None

    def is_right(self, decision: Decision) -> bool:
        """This drill teaches the book. An index play is no error here, but ends the run."""
        return decision.skill >= 0

    def feedback(self, decision: Decision) -> Feedback:
        verdict = super().feedback(decision)
        if decision.is_error or self.is_right(decision):
            return verdict
        return verdict._replace(tone="fair", headline="Not the book", instead=decision.book)

    def context(self, drill: Drill, refused: QueryDict | None) -> dict[str, Any]:
        return super().context(drill, refused) | {
            "options": StrategyOptions(drill.player, initial=drill.options),
            "next_url": f"{drill.get_absolute_url()}?{urlencode(drill.options)}&next=1",
        }

    def _next_cell(self, drill: Drill, options: dict[str, Any], book: Book, key: str) -> Cell:
        if "cell" in options:
            weights = makers.cell_weights(Cell.parse(options["cell"]))
        elif "cells" in options:
            asked = [Cell.parse(key) for key in options["cells"].split(",")]
            weights = dict.fromkeys(asked, 1.0) if asked[1:] else makers.cell_weights(asked[0])
        else:
            streaks = (
                Mistake.objects.queue_of(drill.player)
                .filter(book=key)
                .values_list("cell", "streak")
            )
            weak = {cell: RIGHT_TO_LEARN - streak for cell, streak in streaks}
            sections = [section for section in ROWS if options["hands"] in (section, "all")]
            weights = makers.chart_weights(book, sections, weak)
        return makers.pick_cell(weights, self.rng, but=[_cell_asked(drill)])


def _cell_asked(drill: Drill) -> str:
    return HandQuestion.from_record(drill.question).cell if drill.question else ""
