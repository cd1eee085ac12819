"""Starting casino practice, its presses and its end. The live table does the dealing."""

import random

from tables.coach.ramp import USUAL_RAMP
from tables.counting.report_card import report_card
from tables.engine import Table
from tables.live.room import Room
from tables.live.services import actions, seating
from tables.models import CasinoPractice, Player
from tables.play.services.seats import Stale

ROUNDS_BETWEEN_CHECKS = (3, 7)


def practice_at(room: Room) -> CasinoPractice:
    return CasinoPractice.objects.select_related("session").get(table=room.table)


def start(player: Player, terms: Table, *, rounds: int, pace: int) -> Room:
    options = {"is_practice": True, "bot_pace": pace}
    room = seating.open_table(
        player, player.display_name, terms, is_public=False, clock=0, bots=True, **options
    )
    session = actions.seat_in(room, player).session
    assert session is not None
    CasinoPractice.objects.create(
        table=room.table,
        session=session,
        rounds=rounds,
        ramp=list((player.to_ramp() or USUAL_RAMP).bets),
        next_check=_next_check(0, rounds),
    )
    return room


def bet(room: Room, player: Player, revision: str, cents: int, seed: str) -> Room:
    practice = practice_at(room)
    if practice.is_over or practice.asks_about(room.shoe):
        raise Stale  # No page that is up to date offers a bet now.
    return actions.bet(room, player, revision, cents, seed)


def answer(room: Room, player: Player, revision: str, said: int) -> Room:
    with actions.seated(room, player) as (room, seat):
        practice = practice_at(room)
        if revision != room.revision_of(seat) or not practice.asks_about(room.shoe):
            raise Stale
        played, unseen = practice.session.rounds_played, room.game_of(seat).unseen
        practice.checks.append({"round": played, "said": said, "unseen": list(unseen)})
        practice.next_check = _next_check(played, practice.rounds)
        practice.save(update_fields=["checks", "next_check"])
    return actions.stay(room, player)


def mark(practice: CasinoPractice) -> None:
    """For the path on /train/, which counts only a practice that was played to its end."""
    if practice.is_complete and practice.parts_passed is None:
        practice.parts_passed = sum(part.is_passed for part in report_card(practice))
        practice.save(update_fields=["parts_passed"])


def _next_check(played: int, rounds: int) -> int:
    """The last round always has one."""
    due = played + random.randint(*ROUNDS_BETWEEN_CHECKS)
    return min(due, rounds) if played < rounds else due
