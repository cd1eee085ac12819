"""The cards at a live table: the shuffle, the deal, a move and the pay. Callers hold the lock."""

from datetime import datetime, timedelta

from django.db.models import F
from django.utils import timezone

from tables.engine import Move, Seeds, SharedGame, shared_client_seed
from tables.live.room import Room
from tables.models import LiveRound, LiveSeat, Round, Session, Shoe, load_book
from tables.play.services.recording import new_round_row, note_decision, saving_round
from tables.play.services.shoes import open_shoe, retire_shoe, save_deck

CARDS_IN_A_BOTS_MOVE = 5  # The table allows this many cards the time that a bot takes to think.


def change_shoe(room: Room) -> None:
    retire_shoe(room.shoe)
    room.table.shoe = open_shoe(room.table, Shoe.Reason.due(room.terms.rules, room.deck.position))
    room.deck = room.shoe.to_deck()


def deal(room: Room, at: datetime) -> None:
    shoe, ready = room.shoe, room.may_bet
    seats = [seat for seat in room.seats if seat.bet and seat in ready]
    if shoe.is_fresh:
        shoe.sent_seeds = [seat.client_seed for seat in seats if seat.client_seed]
        shoe.save(update_fields=["sent_seeds"])
        room.deck.shuffle(Seeds(shoe.server_seed, shared_client_seed(shoe.sent_seeds)))
    bankrolls = [seat.bankroll for seat in seats]
    room.game = SharedGame(room.terms, room.deck, bankrolls)
    room.game.deal([seat.bet for seat in seats])
    room.table.round = LiveRound(shoe=shoe, shoe_position=shoe.position, bankrolls=bankrolls)

    room.round_rows = {}
    sessions = Session.objects.in_bulk([seat.session_id for seat in seats if seat.session_id])
    for seat in room.seats:
        seat.turn = seats.index(seat) if seat in seats else None
        if seat.turn is not None and seat.session_id:
            seat.round_row = new_round_row(sessions[seat.session_id], shoe, seat.bet)
            seat.round_row.turn = seat.turn
            seat.bet, seat.client_seed = 0, ""
            _save_own_round(room, seat, seat.round_row)
    _save_round(room, at, cards=room.deck.position - shoe.position)


def play(room: Room, seat: LiveSeat, move: Move, at: datetime) -> None:
    """A person's decision is already noted in their row."""
    assert room.game is not None
    assert seat.turn is not None
    room.game.play(seat.turn, move)
    for other in room.seats:
        if other.turn is not None and (row := room.round_rows.get(other.round_row_id)):
            _save_own_round(room, other, row)
    _save_round(room, at, cards=room.deck.position - room.shoe.position)


def play_for(room: Room, seat: LiveSeat, at: datetime) -> None:
    """A bot plays the book. A person who is away stands or declines, ungraded."""
    game = room.game_of(seat)
    assert game.round is not None
    move = game.move_when_away
    if seat.is_bot and move is Move.STAND:
        book = load_book(room.table.book_id)
        move = book.move(game.round.hand.values, game.round.upcard.value, game.legal_moves)
    elif row := room.round_rows.get(seat.round_row_id):
        note_decision(row, game, move, graded=False)
    play(room, seat, move, at)


def end_session(seat: LiveSeat) -> None:
    """A stay in which no card was dealt leaves nothing in the history."""
    if seat.session_id:
        session = Session.objects.filter(pk=seat.session_id)
        session.update(ended_at=timezone.now(), revision=F("revision") + 1)
        session.filter(rounds_dealt=0).delete()
        seat.session = None


def _save_own_round(room: Room, seat: LiveSeat, row: Round) -> None:
    game = room.game_of(seat)
    if game.round and game.round.to_record() != row.record:
        with saving_round(row, game):
            seat.round_row = room.round_rows[row.pk] = row


def _save_round(room: Room, at: datetime, cards: int) -> None:
    table, row = room.table, room.table.round
    assert row is not None
    assert room.game is not None
    assert room.game.round is not None
    row.record = room.game.round.to_record()
    row.settled_at = timezone.now() if room.game.round.settled else None
    row.save()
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
            end_session(seat)
            seat.sitting_out = True
