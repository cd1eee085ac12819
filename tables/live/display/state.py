"""A live table as the `TableState` that draws every table."""

from dataclasses import replace

from tables.engine import PlayerSeat, Score
from tables.live.room import Room
from tables.models import LiveSeat, Round, Session
from tables.models.reading import read_numbers, read_one
from tables.play import display
from tables.play.display import Clock, Proof, TableState

from .felt import Seen, felt_for


def state_for(room: Room, mine: LiveSeat | None, seen: Seen | None = None) -> TableState:
    """`mine` is None for a watcher. Cards that are not in `seen` are animated."""
    felt, proof = felt_for(room, mine, seen), display.proof_of(room.shoe)
    may_bet = bool(mine and mine.session_id and not mine.bet and mine in room.may_bet)
    timed = room.deadline if any(not seat.is_bot for seat in room.awaited) else None
    shared = TableState(
        table=room.terms,
        mode="Live" if room.table.is_public else "Private",
        felt=felt,
        piles=display.piles_of(PlayerSeat(room.terms, room.deck)),
        proof=proof
        if may_bet or not proof.editable
        else Proof(proof.commitment, "", proof.shuffled),
        clock=Clock(timed, room.clock) if timed else None,
    )
    if mine is None:
        return shared

    game = room.game_of(mine)
    score = read_numbers(Session, mine.session_id, "wins", "losses", "ties")
    row = read_one(Round, id=mine.round_row_id) if felt.result else None
    grade = display.grade_round(row.to_decisions(game.rules), row.bet) if row else None
    moves = display.moves_at(game.rules) if game.legal_moves else []
    return replace(
        shared,
        revision=room.revision_of(mine),
        bankroll=mine.bankroll,
        score=Score(*score) if score else None,
        betting=display.betting_for(game)._replace(label="Bet") if may_bet else None,
        insurance=display.insurance_for(game),
        moves=display.buttons_for(game, moves),
        grade=grade,
        review_url=row.get_absolute_url() if row and grade else "",
    )
