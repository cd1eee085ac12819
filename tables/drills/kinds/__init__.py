"""One module for each drill: what it asks next, how it is scored and what its page shows."""

from tables.models import Drill

from .base import DrillKind
from .counting import CountingDrill
from .daily import DailyDrill
from .index_plays import IndexDrill
from .mistakes import MistakesDrill
from .strategy import StrategyDrill
from .tray import TrayDrill

KINDS: dict[str, DrillKind] = {
    Drill.Kind.MISTAKES: MistakesDrill(),
    Drill.Kind.STRATEGY: StrategyDrill(),
    Drill.Kind.COUNTING: CountingDrill(),
    Drill.Kind.DAILY: DailyDrill(),
    Drill.Kind.TRAY: TrayDrill(),
    Drill.Kind.INDEX: IndexDrill(),
}
