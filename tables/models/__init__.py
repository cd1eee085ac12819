"""What is stored: fields, constraints and queries. Services do the writing."""

from .book import Calculation, StoredBook, load_book
from .casino import CasinoPractice
from .club import Club, Member
from .daily import DailyAttempt, DailyPosition, StreakDay
from .drill import Drill
from .live import LiveRound, LiveSeat, LiveTable, LostSeat
from .match import Entry, Match, MatchSeed
from .mistake import Mistake
from .player import Mail, Player, StaffAction
from .rating import Rating, RatingChange
from .result import Result
from .round import Round
from .saved_ramp import SavedRamp
from .saved_rules import SavedRules
from .season import Night, Score, Season
from .session import CUSTOM, TABLE_NAMES, Session
from .shoe import Shoe
from .simulation import Simulation
from .site import Allowance, Ring, SentForm, SiteKey
from .standings import WinningsStanding

__all__ = [
    "CUSTOM",
    "TABLE_NAMES",
    "Allowance",
    "Calculation",
    "CasinoPractice",
    "Club",
    "DailyAttempt",
    "DailyPosition",
    "Drill",
    "Entry",
    "LiveRound",
    "LiveSeat",
    "LiveTable",
    "LostSeat",
    "Mail",
    "Match",
    "MatchSeed",
    "Member",
    "Mistake",
    "Night",
    "Player",
    "Rating",
    "RatingChange",
    "Result",
    "Ring",
    "Round",
    "SavedRamp",
    "SavedRules",
    "Score",
    "Season",
    "SentForm",
    "Session",
    "Shoe",
    "Simulation",
    "SiteKey",
    "StaffAction",
    "StoredBook",
    "StreakDay",
    "WinningsStanding",
    "load_book",
]
