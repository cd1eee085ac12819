"""Running the solver, and keeping its answers."""

from collections.abc import Iterable
from typing import Any

from tables.coach import CountGuide, build_book, shoe_edge
from tables.coach.charlie import long_hands_that_hit
from tables.coach.crossings import find_indices
from tables.coach.edge import find_effects
from tables.coach.shoe import full_shoe
from tables.engine import TABLES, Rules
from tables.models import StoredBook
from tables.models.book import Calculation

Kind = Calculation.Kind
GUIDE_STEPS = 11  # an edge for each card value, and then the indices
VISITORS_ANSWERS = 1000  # the most that are kept for rules that nobody plays by

OWED = Calculation.objects.filter(answer__isnull=True)
ANSWERED = Calculation.objects.filter(answer__isnull=False)


def answers_to(questions: Iterable[Calculation]) -> dict[str, Any]:
    """Those that are ready, by key."""
    return dict(ANSWERED.filter(key__in=[it.key for it in questions]).values_list("key", "answer"))


def answer_now(question: Calculation) -> Any:
    """Work it out here unless it is stored. That takes a moment, so never in a transaction."""
    if found := answers_to([question]):
        return found[question.key]
    answer = _solve(question)
    done = {"kind": question.kind, "question": question.question, "answer": answer, "asked_by": ""}
    Calculation.objects.update_or_create(key=question.key, defaults=done)
    return answer


def named_questions() -> list[Calculation]:
    """What the named tables need. `serve` answers these before it listens."""
    kinds = (Kind.EDGE, Kind.BOOK, Kind.GUIDE)
    return [Calculation.of(kind, table.rules) for table in TABLES.values() for kind in kinds]


def unanswered(questions: Iterable[Calculation]) -> list[Calculation]:
    by_key = {question.key: question for question in questions}
    ready = set(ANSWERED.filter(key__in=by_key).values_list("key", flat=True))
    return [question for key, question in by_key.items() if key not in ready]


def delete_unused_answers(books_in_use: Iterable[StoredBook], *, keep: int = 0) -> None:
    """Those that neither these books nor the named tables need, other than the newest `keep`."""
    used = {question.key for question in named_questions()}
    for book in books_in_use:
        used |= {Calculation.of(kind, Rules(**book.rules)).key for kind in Kind}
    newest_first = ANSWERED.order_by("-asked_at").values_list("key", flat=True)
    for key in [key for key in newest_first if key not in used][keep:]:
        Calculation.objects.filter(key=key).delete()


def _solve(asked: Calculation) -> Any:
    rules = Rules(**asked.question["rules"])
    match asked.kind:
        case Kind.EDGE:
            return shoe_edge(rules, tuple(asked.question["unseen"] or full_shoe(rules.decks)))
        case Kind.BOOK:
            return build_book(rules).to_dict()
        case Kind.LONG_HANDS:
            return list(long_hands_that_hit(rules).items())
    effects = find_effects(rules, lambda done: OWED.filter(key=asked.key).update(steps_done=done))
    return CountGuide(rules.decks, effects, tuple(find_indices(rules))).to_dict()
