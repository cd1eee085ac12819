"""The small site that gets frozen, played through the real services."""

import random
from dataclasses import replace

from tables.clubs.services import clubs, seasons
from tables.counting import services as casino
from tables.engine import TABLES, VEGAS, Bet, Move, Rules, SideBet, Stakes, dollars
from tables.engine.match_deals import MatchFormat
from tables.guests import create_guest
from tables.history import services as sharing
from tables.live.services import seating
from tables.matches.services import entries, running
from tables.matches.services.quick import quick_match
from tables.matches.tasks import finish_match
from tables.models import Drill, SavedRules
from tables.play.services import actions, shoes
from tables.simulator import Ramp
from tables.strategy.count_guides import store_guide
from tests.clubs.helpers import add, hold_night, open_night, take_part
from tests.drills.helpers import best, take, worst
from tests.helpers import by_the_book, client_of, make_player, play_rounds, run_tasks, sit
from tests.live.helpers import Party
from tests.matches.helpers import always_hit, enter, new_match, open_a_hand, play
from tests.planner.helpers import save_ramp
from tests.rules.helpers import save

RAMP = Ramp.of(dict(enumerate(map(dollars, (5, 15, 25, 35, 45, 55)))))


def play_everything():
    luck = random.Random(21)
    shoes.new_server_seed = lambda: luck.randbytes(32).hex()
    rules = Rules(decks=1, blackjack_pays="6:5", resplit_aces=True, reshuffle_at="4/5")
    custom = replace(VEGAS, slug="custom", rules=rules, stakes=Stakes(250_000, 100, 100_000))
    for table in (*TABLES.values(), custom):
        play_alone(make_player(table.slug), table, luck)
    learn_to_count(make_player("counter"))
    ann, ben = make_player("ann"), make_player("ben")
    play_closed_match(ann, ben)
    play_three_hands(make_player("spots"))
    run_a_club(make_player("organiser"))
    earn_ratings(make_player("rated"))
    # Last, because their clocks are running.
    play_live(ann, ben)
    play_open_match(ann, ben, create_guest())


def play_alone(player, table, luck):
    open_states = {
        "vegas": lambda round: round.phase == "insurance",
        "downtown": lambda round: len(round.hands) > 1,
    }
    store_guide(table.rules)
    seat = play_rounds(sit(player, table), 9, lambda seat: luck.choice(seat.game.legal_moves))
    sharing.share(seat.round_row)
    actions.cash_out(seat)
    seat = play_rounds(sit(player, table, practice=table.slug == "home1"), 2)
    play_until_open(seat, open_states.get(table.slug, lambda round: True), luck)

    browser = client_of(player)
    for drill in ("mistakes", "strategy", "counting", "daily"):
        browser.get(f"/train/{drill}/")
    browser.logout()


def play_until_open(seat, wanted, luck):
    """Leave a round open in the wanted state."""
    while True:
        actions.deal(seat, 500, "frozen")
        while seat.game.in_round:
            if wanted(seat.game.round):
                return
            legal = seat.game.legal_moves
            actions.make_move(seat, Move.SPLIT if Move.SPLIT in legal else luck.choice(legal))


def learn_to_count(player):
    """Saved rules and a session under them, a ramp, two drills, and casino practice just begun."""
    browser = client_of(player)
    for kind in (Drill.Kind.TRAY, Drill.Kind.INDEX):
        take(browser, kind, worst)
        take(browser, kind, best)
        browser.get(f"/train/{kind}/")
    save(browser, "Local", decks=2, no_hole_card=True)
    browser.logout()
    save_ramp(player, VEGAS, RAMP)
    table = SavedRules.objects.get().to_table()
    store_guide(table.rules)
    actions.cash_out(play_rounds(sit(player, table), 3))
    casino.start(player, VEGAS, RAMP, rounds=20, pace=0)


def play_three_hands(player):
    """With side bets. The last round is left open."""
    seat = sit(player)
    sides = {SideBet.PAIRS: 100, SideBet.parse("21+3"): 200}
    while seat.session.rounds_played < 3 or not seat.game.in_round:
        if seat.game.in_round:
            actions.make_move(seat, by_the_book(seat))
        else:
            actions.deal(seat, [Bet(500, sides), Bet(1000), Bet(500, sides)], "frozen")


def run_a_club(organiser):
    """A season that has ended, and a night of the next that only Cy has played so far."""
    club = clubs.make_club(organiser, "Tuesdays")
    add(club, "Cy")
    add(club, "Di", is_guest=True)
    hold_night(club, "Di Cy")
    seasons.end_season(club, 1)
    take_part(open_night(club), "Cy")


def earn_ratings(player):
    """A finished quick match of hard hands, and a counting one in mid-hand."""
    play(quick_match(player, "rated", MatchFormat.HARD).entry_of(player))
    run_tasks()
    counting = quick_match(player, "rated", MatchFormat.COUNTING).entry_of(player)
    open_a_hand(play(counting, rounds=3, bet=30))
    run_tasks()


def play_closed_match(ann, ben):
    match = new_match(ann, name="Closed")
    play(enter(match, ann))
    play(enter(match, ben), always_hit, rounds=2)
    running.close(match)
    finish_match.call(match.pk)


def play_open_match(ann, ben, guest):
    """Ann has finished, the guest is between rounds, and Ben is in mid-hand."""
    match = new_match(ann, name="Open", clock=30)
    play(enter(match, ann), always_hit)
    play(entries.join(match, guest, "Zoë"), rounds=1)
    open_a_hand(play(enter(match, ben), rounds=1))


def play_live(ann, ben):
    """After two rounds with a bot, a third is left waiting for somebody's move."""
    party = Party(ann, ben, clock=60, bot_pace=0)
    party.do(seating.add_bots, ann)
    party.play_rounds(2, ann, ben)
    while not party.room.open_round:
        party.bet(ann, ben)
