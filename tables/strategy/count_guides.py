"""A rule set's card effects and indices. Custom rules have none until a page has asked for them."""

from functools import lru_cache

from tables.coach import CountGuide
from tables.engine import Rules
from tables.models.book import Calculation

from .calculations import ANSWERED, Kind, answer_now
from .links import rules_query, table_with, url_with
from .waiting import Progress


def guide_for(rules: Rules) -> CountGuide | None:
    """None until custom rules have been worked out. A named table always has its guide."""
    try:
        return _finished(rules)
    except Calculation.DoesNotExist:
        return None


def progress_of(rules: Rules) -> Progress | None:
    """For strategy/working.html, which asks for the guide. None once that is ready."""
    return None if guide_for(rules) else Progress(url_with("work-out", rules_query(rules)))


def store_guide(rules: Rules) -> CountGuide:
    """Do all of the work now, which takes about a second. It is for tasks and commands."""
    return CountGuide.from_dict(answer_now(Calculation.of(Kind.GUIDE, rules)))


@lru_cache(maxsize=64)
def _finished(rules: Rules) -> CountGuide:
    """A finished guide never changes, so each process reads it once."""
    if table_with(rules):
        return store_guide(rules)
    return CountGuide.from_dict(
        ANSWERED.get(key=Calculation.of(Kind.GUIDE, rules).key).answer or {}
    )
