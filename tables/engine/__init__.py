"""The rules of blackjack, with no Django, I/O, clock or randomness."""

from .cards import PACK, Card, format_cards, parse_cards
from .deck import Deck
from .errors import BlackjackError, IllegalBet, IllegalMove, Malformed, OutOfCards
from .game import BlackJackGame
from .hand import Hand
from .money import dollars, format_money, parse_money
from .moves import Move, Outcome
from .replaying import replay, replay_seats, replay_spots
from .round import Event, Phase, Round, Step
from .rules import Rules
from .seat import PlayerSeat, Score
from .shared import SharedGame, SharedRound
from .shuffle import Seeds, commitment, shared_client_seed
from .side_bets import SideBet
from .spot import Bet, SideWager, Spot
from .table import (
    CLASSIC,
    DOWNTOWN,
    EUROPE,
    HOME1,
    HOME6,
    TABLES,
    VEGAS,
    Stakes,
    Table,
    table_named,
)
from .wording import describe_result, describe_rules

__all__ = [
    "CLASSIC",
    "DOWNTOWN",
    "EUROPE",
    "HOME1",
    "HOME6",
    "PACK",
    "TABLES",
    "VEGAS",
    "Bet",
    "BlackJackGame",
    "BlackjackError",
    "Card",
    "Deck",
    "Event",
    "Hand",
    "IllegalBet",
    "IllegalMove",
    "Malformed",
    "Move",
    "OutOfCards",
    "Outcome",
    "Phase",
    "PlayerSeat",
    "Round",
    "Rules",
    "Score",
    "Seeds",
    "SharedGame",
    "SharedRound",
    "SideBet",
    "SideWager",
    "Spot",
    "Stakes",
    "Step",
    "Table",
    "commitment",
    "describe_result",
    "describe_rules",
    "dollars",
    "format_cards",
    "format_money",
    "parse_cards",
    "parse_money",
    "replay",
    "replay_seats",
    "replay_spots",
    "shared_client_seed",
    "table_named",
]
