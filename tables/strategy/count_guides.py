"""Storing card effects and indices, once per rule set.

A named table's are worked out when the server starts. Any other rules' are worked out a step at a
time, by the page that wants them, so that no request takes long and none needs a task queue.
"""

from functools import lru_cache
from threading import Lock
from typing import NamedTuple

from tables.coach import CountGuide, build_guide, shoe_edge
from tables.coach.effects import shoes_less_one_card
from tables.engine import TABLES, Rules
from tables.models import StoredBook, StoredGuide

from .books import key_of
from .links import rules_query, table_with, url_with

EDGES_A_STEP = 4
STEPS = 4  # three for the ten edges, and one for the indices
VISITORS_GUIDES = 500  # the most that are kept for rules that nobody plays by

_working = Lock()


class Progress(NamedTuple):
    url: str  # a POST here takes the next step
    done: int
    steps: int = STEPS


def guide_for(rules: Rules) -> CountGuide | None:
    """None until custom rules have been worked out. A named table always has its guide."""
    try:
        return _finished(rules)
    except StoredGuide.DoesNotExist:
        return None


def progress_of(rules: Rules) -> Progress | None:
    """For strategy/working.html. None once the guide is ready."""
    if guide_for(rules):
        return None
    edges = StoredGuide.objects.filter(key=_key(rules)).values_list("edges", flat=True).first()
    return Progress(url_with("work-out", rules_query(rules)), -(-len(edges or []) // EDGES_A_STEP))


def is_busy() -> bool:
    """Whether this process is taking a step now. It takes one at a time."""
    return _working.locked()


def take_step(rules: Rules) -> None:
    """Do a little of the work, unless this process is busy. Call it outside any transaction."""
    if not _working.acquire(blocking=False):
        return
    try:
        stored, created = StoredGuide.objects.get_or_create(key=_key(rules))
        if created:
            delete_unused_guides(keep=VISITORS_GUIDES)
        row = StoredGuide.objects.filter(key=stored.key)
        if shoes := shoes_less_one_card(rules.decks)[len(stored.edges) :][:EDGES_A_STEP]:
            row.update(edges=stored.edges + [shoe_edge(rules, shoe) for shoe in shoes])
        elif stored.record is None:
            row.update(record=CountGuide.from_edges(rules, stored.edges).to_dict())
    finally:
        _working.release()


def store_guide(rules: Rules) -> CountGuide:
    """Do all of the work now, which takes most of a second."""
    guide = build_guide(rules)
    StoredGuide.objects.update_or_create(key=_key(rules), defaults={"record": guide.to_dict()})
    return guide


def named_rules_without_a_guide() -> list[Rules]:
    stored = StoredGuide.objects.filter(record__isnull=False).values_list("key", flat=True)
    named = {_key(table.rules): table.rules for table in TABLES.values()}
    ready = set(stored.filter(key__in=named))
    return [rules for key, rules in named.items() if key not in ready]


def delete_unused_guides(*, keep: int = 0) -> None:
    """Those of rules that no stored book has, other than the newest `keep` of them."""
    if StoredGuide.objects.count() <= keep:
        return
    used = {_key(Rules(**rules)) for rules in StoredBook.objects.values_list("rules", flat=True)}
    used |= {_key(table.rules) for table in TABLES.values()}
    newest_first = StoredGuide.objects.order_by("-started_at").values_list("key", flat=True)
    for key in [key for key in newest_first if key not in used][keep:]:
        StoredGuide.objects.filter(key=key).delete()


@lru_cache(maxsize=64)
def _finished(rules: Rules) -> CountGuide:
    """A finished guide never changes, so each process reads it once."""
    try:
        stored = StoredGuide.objects.get(key=_key(rules), record__isnull=False)
    except StoredGuide.DoesNotExist:
        if table_with(rules):
            return store_guide(rules)
        raise
    return CountGuide.from_dict(stored.record or {})


def _key(rules: Rules) -> str:
    return key_of(rules.for_odds())
