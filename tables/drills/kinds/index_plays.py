"""Index plays: a hand, and a true count on one side or the other of its index."""

from typing import Any

from django.http import HttpResponse, QueryDict
from django.shortcuts import render

from tables.coach.counting import signed_count
from tables.drills.display import Feedback, HandScene, hand_scene, mark_answer
from tables.drills.forms import TableOptions, cleaned
from tables.drills.question_makers import index_question
from tables.drills.questions import IndexQuestion
from tables.drills.services import answering
from tables.drills.services.index_schedule import IndexSchedule
from tables.drills.services.rules import table_for
from tables.engine import IllegalMove, Move
from tables.models import Drill
from tables.strategy.books import store_book
from tables.strategy.count_guides import guide_for, progress_of
from tables.strategy.links import rules_query, url_with
from tables.strategy.waiting import wait_for_book
from tables.web.guards import PlayerRequest

from .base import DrillKind, leave_for_custom_rules


class IndexDrill(DrillKind):
    """It is scored by the index alone. No exact cards lie behind it, so a miss is no `Mistake`."""

    def ask(self, request: PlayerRequest, drill: Drill) -> HttpResponse | None:
        if elsewhere := leave_for_custom_rules(request):
            return elsewhere
        given = TableOptions.remembered(drill) | request.GET.dict()
        options = cleaned(TableOptions(request.user, given))
        if drill.awaits(options):
            return None
        table = table_for(request.user, options["table"])
        if waiting := wait_for_book(request, table.rules):
            return waiting
        guide = guide_for(table.rules)
        if guide is None:
            return render(request, "drills/working.html", {"working": progress_of(table.rules)})
        key = store_book(table.rules).key
        schedule = IndexSchedule(drill, key)
        index = schedule.next_of(guide.indices)
        # A miss comes back on the side on which it was missed.
        last = schedule.last_try(index)
        above = last.above if last and not last.streak else self.rng.random() < 0.5
        question = index_question(table.rules, index, above, self.rng)
        answering.ask(drill, options, question, book=key, **Drill.naming(table))
        return None

    def score(self, drill: Drill, answer: str) -> None:
        question = IndexQuestion.from_record(drill.question)
        index = question.index
        if answer not in question.hand.moves:
            choice = f"“{index.below.label}” and “{index.at_or_above.label}”"
            raise IllegalMove(f"This question is between {choice}.")
        right, above = answer == question.move, question.true_count >= index.index
        schedule = _schedule_of(drill).after(index, above, right)
        answering.record(drill, answer, right, schedule=schedule)

    def context(self, drill: Drill, refused: QueryDict | None) -> dict[str, Any]:
        question, schedule = IndexQuestion.from_record(drill.question), _schedule_of(drill)
        rules = question.hand.position.rules
        guide = guide_for(rules)
        indices = guide.indices if guide else ()
        return {
            "scene": _scene(question, drill.answer),
            "options": TableOptions(drill.player, initial=drill.options),
            "is_new": schedule.last_try(question.index) is None,
            "rank": indices.index(question.index) + 1 if question.index in indices else None,
            "list_url": url_with("strategy", rules_query(rules) | {"indices": "top"}),
            "plays": len(indices),
            "learned": sum(map(schedule.is_learned, indices)),
        }


def _schedule_of(drill: Drill) -> IndexSchedule:
    assert drill.book_id is not None
    return IndexSchedule(drill, drill.book_id)


def _scene(question: IndexQuestion, answer: str | None) -> HandScene:
    scene, hand = hand_scene(question.hand), question.hand
    asks = "Insurance" if hand.is_insurance else hand.position.label.capitalize()
    scene.prompt = f"{asks}, at a true count of {signed_count(question.true_count)}?"
    if answer:
        line = question.index.explain(question.true_count)
        if answer == question.move:
            verdict = Feedback("right", "Right", line)
        else:
            verdict = Feedback("wrong", f"The play is “{question.move.label}”", line, question.move)
        mark_answer(scene, Move(answer), verdict)
    return scene
