"""Starting casino practice, its presses and its end. The live table does the dealing."""

import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from django.db import transaction
from django.utils import timezone

from tables.counting.report_card import report_card
from tables.engine import Bet, IllegalBet, IllegalMove, PlayerSeat, Table
from tables.live.room import Room
from tables.live.services import actions, dealing, seating
from tables.models import CasinoPractice, LiveSeat, Player
from tables.play.services.seats import Stale
from tables.simulator import Ramp
from tables.strategy.books import store_book

ROUNDS_BETWEEN_CHECKS = (3, 7)


def practice_at(room: Room) -> CasinoPractice:
    return CasinoPractice.objects.select_related("session").get(table=room.table)


def ramp_at(terms: Table, ramp: Ramp) -> Ramp:
    """As this table can deal it. A second hand must leave a seat for a bot."""
    ramp = ramp.within(terms.stakes)
    has_room = terms.max_spots > 1 and terms.rules.max_seats > 2
    return ramp if has_room else replace(ramp, two_hands_from=None)


def start(player: Player, terms: Table, ramp: Ramp, *, rounds: int, pace: int) -> Room:
    ramp = ramp_at(terms, ramp)
    spots = 1 if ramp.two_hands_from is None else 2
    options = {"is_practice": True, "bot_pace": pace, "spots": spots}
    store_book(terms.rules)
    with transaction.atomic():
        # Two tabs start in turn, and the later practice ends the earlier.
        Player.objects.select_for_update(no_key=True).get(pk=player.pk)
        room = seating.open_table(
            player, player.display_name, terms, is_public=False, clock=0, bots=True, **options
        )
        session = actions.seat_in(room, player).session
        assert session is not None
        CasinoPractice.objects.create(
            table=room.table,
            session=session,
            rounds=rounds,
            ramp=ramp.to_dict(),
            next_check=_next_check(0, rounds),
        )
    return room


def bet(room: Room, player: Player, revision: str, bets: Sequence[Bet], seed: str) -> Room:
    with _betting(room, player, revision, seed) as (room, seat, _):
        if len(bets) > room.table.spots:
            hands = "one hand" if room.table.spots == 1 else "two hands at most"
            raise IllegalBet(f"Your ramp plays {hands}.")
        if any(bet.side_bets for bet in bets):
            raise IllegalBet("Casino practice has no side bets.")
        room.terms.check_bets(bets, seat.bankroll)
        dealing.deal(room, timezone.now(), {seat: bets})
    return room


def sit_out(room: Room, player: Player, revision: str, seed: str) -> Room:
    """The bots play one round, while the player watches and counts."""
    with _betting(room, player, revision, seed) as (room, seat, practice):
        if not practice.to_ramp().sits_out:
            raise IllegalMove("Your ramp plays every round.")
        unseen = list(room.game_of(seat).unseen)
        practice.sat_out.append(
            {"round": practice.rounds_dealt + 1, "unseen": unseen, "bankroll": seat.bankroll}
        )
        practice.save(update_fields=["sat_out"])
        dealing.deal(room, timezone.now(), {seat: ()})
    return room


def answer(room: Room, player: Player, revision: str, said: int) -> Room:
    with _between_rounds(room, player, revision) as (room, _, practice):
        if not practice.owes_count:
            raise Stale
        assert room.table.round is not None
        # The round's own shoe, which may have been shuffled away since.
        unseen = PlayerSeat(room.terms, room.table.round.shoe.to_deck()).unseen
        practice.checks.append({"round": practice.rounds_dealt, "said": said, "unseen": unseen})
        practice.next_check = _next_check(practice.rounds_dealt, practice.rounds)
        practice.save(update_fields=["checks", "next_check"])
    return room


def mark(practice: CasinoPractice) -> None:
    """For the path on /train/, which counts only a practice that was played to its end."""
    if practice.is_complete and practice.parts_passed is None:
        practice.parts_passed = sum(part.is_passed for part in report_card(practice))
        practice.save(update_fields=["parts_passed"])


Place = tuple[Room, LiveSeat, CasinoPractice]


@contextmanager
def _between_rounds(room: Room, player: Player, revision: str) -> Iterator[Place]:
    with actions.seated(room, player) as (room, seat):
        if revision != room.revision_of(seat) or room.open_round or seat.session_id is None:
            raise Stale
        seat.wake()
        yield room, seat, practice_at(room)


@contextmanager
def _betting(room: Room, player: Player, revision: str, seed: str) -> Iterator[Place]:
    with _between_rounds(room, player, revision) as (room, seat, practice):
        if practice.is_over or practice.owes_count:
            raise Stale  # No page that is up to date offers a bet now.
        actions.send_seed(room, seat, seed)
        yield room, seat, practice


def _next_check(played: int, rounds: int) -> int:
    """The last round always has one."""
    due = played + random.randint(*ROUNDS_BETWEEN_CHECKS)
    return min(due, rounds) if played < rounds else due
