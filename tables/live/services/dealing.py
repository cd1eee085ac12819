"""The cards at a live table: the deal, a move and the pay. Callers hold the lock."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta

from django.utils import timezone

from tables.engine import Bet, Move, Seeds, SharedGame, shared_client_seed
from tables.live.room import Room
from tables.models import LiveRound, LiveSeat, Session, load_book
from tables.play.services.recording import new_round_row, note_decision, saving_round
from tables.play.services.seats import end_session
from tables.play.services.shoes import save_deck

CARDS_IN_A_BOTS_MOVE = 5  # The table allows this many cards the time that a bot takes to think.


def deal(room: Room, at: datetime, direct: Mapping[LiveSeat, Sequence[Bet]] | None = None) -> None:
    """`direct` is for somebody alone with bots, who waits for nobody. No bet there sits out."""
    shoe, ready, direct = room.shoe, room.may_bet, direct or {}
    bets = {**{seat: [seat.to_bet()] for seat in ready if seat.bet}, **direct}
    senders = [seat for seat in room.seats if seat in bets]
    seats = [seat for seat in senders if bets[seat]]
    if shoe.is_fresh:
        shoe.sent_seeds = [seat.client_seed for seat in senders if seat.client_seed]
        shoe.save(update_fields=["sent_seeds"])
        room.deck.shuffle(Seeds(shoe.server_seed, shared_client_seed(shoe.sent_seeds)))
    bankrolls = [seat.bankroll for seat in seats]
    room.game = SharedGame(room.terms, room.deck, bankrolls)
    room.game.deal([bets[seat] for seat in seats])
    room.table.round = LiveRound(shoe=shoe, shoe_position=shoe.position, bankrolls=bankrolls)

    sessions = Session.objects.in_bulk([seat.session_id for seat in seats if seat.session_id])
    for seat in room.seats:
        seat.turn = seats.index(seat) if seat in seats else None
        if seat.turn is not None and seat.session_id:
            row = new_round_row(
                sessions[seat.session_id], shoe, sum(bet.amount for bet in bets[seat])
            )
            row.turn, seat.bet, seat.client_seed = seat.turn, 0, ""
            with saving_round(row, room.game_of(seat)):
                room.keep_own_round(seat, row)
    _save_round(room, at, cards=room.deck.position - shoe.position)


def play(room: Room, seat: LiveSeat, move: Move, at: datetime) -> None:
    """A person's decision is already noted in their row. The others' wait until they are paid."""
    assert room.game is not None
    assert seat.turn is not None
    is_over = room.game.play(seat.turn, move).settled
    seats = [it for it in room.seats if it.turn is not None] if is_over else [seat]
    for each, row in zip(seats, room.own_rounds(*seats), strict=True):
        if row:
            with saving_round(row, room.game_of(each)):
                pass
    _save_round(room, at, cards=room.deck.position - room.shoe.position)


def play_for(room: Room, seat: LiveSeat, at: datetime) -> None:
    """A bot plays the book. A person who is away stands or declines, ungraded."""
    game = room.game_of(seat)
    assert game.round is not None
    move = game.move_when_away
    if seat.is_bot and move is Move.STAND:
        book = load_book(room.table.book_id)
        move = book.move(game.round.hand.values, game.round.upcard.value, game.legal_moves)
    elif row := room.own_rounds(seat)[0]:
        note_decision(row, game, move, graded=False)
    play(room, seat, move, at)


def end_stay(seat: LiveSeat) -> None:
    if seat.session_id:
        end_session(Session.objects.get(pk=seat.session_id))
        seat.session = None


def _save_round(room: Room, at: datetime, cards: int) -> None:
    table, row = room.table, room.table.round
    assert row is not None
    assert room.game is not None
    assert room.game.round is not None
    row.record = room.game.round.to_record()
    row.settled_at = timezone.now() if room.game.round.settled else None
    row.save(update_fields=["record", "settled_at"] if row.pk else None)
    table.round = row
    save_deck(room.shoe, room.deck)
    for seat in room.seats:
        if seat.turn is not None:
            seat.bankroll = room.game.seats[seat.turn].bankroll

    if row.settled_at:
        table.waiting_since = None
        _clear_up(room)
    elif cards or not room.offers_insurance:  # All decide on insurance against one clock.
        # Nobody's time runs while the cards are still in the air.
        pause = timedelta(milliseconds=table.bot_pace) * cards / CARDS_IN_A_BOTS_MOVE
        table.waiting_since = at + pause


def _clear_up(room: Room) -> None:
    stakes = room.terms.stakes
    for seat in room.seats:
        if seat.is_bot and seat.bankroll < seat.bet:
            seat.bankroll = stakes.bankroll
        elif seat.bankroll < stakes.min_bet:
            end_stay(seat)
            seat.sitting_out = True
