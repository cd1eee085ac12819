"""The text game: the site's engine behind a prompt, with no database."""

import secrets
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from tables.engine import (
    BlackjackError,
    BlackJackGame,
    Card,
    Event,
    Hand,
    Move,
    Round,
    Seeds,
    describe_result,
    describe_rules,
    format_money,
    parse_money,
)
from tables.engine.errors import quoted
from tables.engine.rules import CONTINUOUS
from tables.engine.wording import describe_missed_insurance

SUIT_SYMBOLS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}

# Each move's name at the prompt, its key, and other words that mean it.
_MOVES = {
    Move.HIT: ("Hit", "h", "hit me"),
    Move.STAND: ("Stay", "s", "stick"),
    Move.DOUBLE: ("Double", "d", "double down"),
    Move.SPLIT: ("Split", "p"),
    Move.SURRENDER: ("Surrender", "r"),
    Move.INSURE: ("Insure", "y", "yes", "i", "insurance", "even money"),
    Move.DECLINE: ("No insurance", "n", "no"),
}
_MOVE_BY_WORD = {word.lower(): move for move, words in _MOVES.items() for word in (move, *words)}
_CASH_OUT = ("cash out", "cashout", "cash-out", "cash", "c", "quit", "q", "exit")
_HELP = ("help", "rules", "?")


def fresh_seeds() -> Seeds:
    return Seeds(secrets.token_hex(32), "terminal")


@dataclass
class Terminal:
    """One session. `ask` shows a prompt and returns the reply, and `say` shows a line."""

    game: BlackJackGame
    ask: Callable[[str], str]
    say: Callable[[str], None]
    suit_symbols: bool = True

    def run(self) -> None:
        game = self.game
        start = game.bankroll
        try:
            self._state_rules()
            while not game.is_broke and (round := self._take_bet()):
                self._play(round)
        except (EOFError, KeyboardInterrupt):
            self.say("")
        if game.round and game.in_round:
            self.say(f"You left in mid-hand and give up {format_money(game.round.staked)}.")
        elif game.is_broke:
            minimum = format_money(game.table.stakes.min_bet)
            self.say(f"You are broke: you cannot meet the {minimum} minimum bet.")
        change = format_money(abs(game.bankroll - start))
        result = f"{'up' if game.bankroll > start else 'down'} {change}"
        self.say(
            f"You leave with {format_money(game.bankroll)}, "
            f"{'even' if game.bankroll == start else result}. {self._score()} Thanks for playing."
        )

    def _state_rules(self) -> None:
        table = self.game.table
        self.say(f"Blackjack: {table.name}")
        for line in describe_rules(table.rules):
            self.say(f"  {line}")
        self.say(
            f"Bets are {format_money(table.stakes.min_bet)} to "
            f"{format_money(table.stakes.max_bet)}, in whole dollars. "
            'Between rounds, type "shuffle" or "cash out".'
        )

    def _reply(self, prompt: str) -> str:
        """The next reply that is not a call for help, in lower case and tidied."""
        while (reply := " ".join(self.ask(prompt).lower().split()).strip("\"'!")) in _HELP:
            self._state_rules()
        return reply

    def _take_bet(self) -> Round | None:
        """Deal a round, or return None when the player cashes out."""
        game = self.game
        if game.needs_shuffle:
            self._shuffle("" if game.rules.reshuffle_at == CONTINUOUS else "The cut card is out. ")
        last_bet = game.round.bet if game.round and game.round.bet <= game.bankroll else None
        again = f" (Enter for {format_money(last_bet)})" if last_bet else ""
        self.say("")
        while True:
            reply = self._reply(f"You have {format_money(game.bankroll)}. Your bet{again}? ")
            if reply in _CASH_OUT:
                return None
            if reply == "shuffle":
                self._shuffle()
            elif reply in _MOVE_BY_WORD:
                self.say('There is no hand in play. Place a bet, or type "cash out".')
            else:
                try:
                    return game.deal(last_bet if last_bet and not reply else parse_money(reply))
                except BlackjackError as error:
                    self.say(str(error))

    def _shuffle(self, reason: str = "") -> None:
        self.game.shuffle(fresh_seeds())
        self.say(f"{reason}The dealer shuffles all {self.game.deck.size} cards.")

    def _play(self, round: Round) -> None:
        told = 0
        while True:
            self._tell_news(round, told)
            if not told and (missed := describe_missed_insurance(round, self.game.rules)):
                self.say(missed)
            told = len(round.steps)
            if round.settled:
                break
            self.say(f"  Dealer: {'[??] ' * len(round.face_down)}{self._cards([round.upcard])}")
            self._show_hands(round)
            self.game.play(self._choose_move(round))
        self._show_hands(round)
        self._show_dealer_turn(round.dealer)
        self.say(describe_result(round, self.game.rules))
        self.say(self._score())

    def _choose_move(self, round: Round) -> Move:
        game = self.game
        *others, last = (f"{_MOVES[move][0]} ({_MOVES[move][1]})" for move in game.legal_moves)
        prompt = f"{', '.join(others)} or {last}? "
        if game.offers_even_money:
            self.say(f"Even money? Insure, and win {format_money(round.bet)} whatever comes.")
        elif Move.INSURE in game.legal_moves:
            self.say(f"Insurance costs {format_money(round.bet // 2)} and pays 2:1.")
        while True:
            reply = self._reply(prompt)
            if move := _MOVE_BY_WORD.get(reply):
                if not (reason := game.objection(move)):
                    return move
                self.say(reason)
            elif reply in (*_CASH_OUT, "shuffle"):
                self.say("Finish this hand first.")
            elif reply:
                self.say(f"{quoted(reply)} is not a move. Type a word below, or its letter.")

    def _tell_news(self, round: Round, told: int) -> None:
        """Announce what happened after the first `told` steps that the cards do not show."""
        for step in round.steps[told:]:
            if step.action is Event.REFILL:
                self.say("The shoe is empty, so the discards are shuffled to finish the round.")
            elif step.action is Event.PEEK:
                found = "blackjack" if round.dealer.is_blackjack else "no blackjack"
                self.say(f"The dealer peeks: {found}.")

    def _show_hands(self, round: Round) -> None:
        split = len(round.hands) > 1
        for index, hand in enumerate(round.hands):
            name = f"Hand {index + 1}:" if split else "You:"
            marker = ">" if split and index == round.active and not round.settled else " "
            doubled = f", doubled to {format_money(hand.bet)}" if hand.bet > round.bet else ""
            self.say(f"{marker} {name:7} {self._hand(hand)}{doubled}")

    def _show_dealer_turn(self, dealer: Hand) -> None:
        self.say(f"  Dealer: {self._hand(Hand(dealer.cards[:2]))}")
        for count in range(3, len(dealer.cards) + 1):
            self.say(f"  Draws:  {self._hand(Hand(dealer.cards[:count]))}")

    def _hand(self, hand: Hand) -> str:
        return f"{self._cards(hand.cards)}  {hand.label}{', bust' if hand.is_bust else ''}"

    def _cards(self, cards: Iterable[Card]) -> str:
        suits = SUIT_SYMBOLS if self.suit_symbols else {}
        return " ".join(
            f"[{card.rank.replace('T', '10')}{suits.get(card.suit, card.suit.lower())}]"
            for card in cards
        )

    def _score(self) -> str:
        score = self.game.score
        hands = score.wins + score.losses + score.ties
        return f"Hands {hands}: won {score.wins}, lost {score.losses}, tied {score.ties}."
