"""Hard hands and counting, played through the real services."""

import random
from dataclasses import replace

import pytest

from tables.coach import cell_of
from tables.engine import TABLES, Move, Stakes, Table, dollars
from tables.engine.match_deals import MatchFormat
from tables.matches.services import making, playing
from tables.models import Match
from tests.helpers import audit, client_of, words
from tests.matches.helpers import (
    always_hit,
    always_stand,
    close,
    enter,
    match_in,
    play,
    press,
)

HARD, COUNTING = MatchFormat.HARD, MatchFormat.COUNTING


def at_random(rng):
    return lambda seat: rng.choice(seat.game.legal_moves)


def test_every_hard_hand_opens_on_one_of_the_matchs_cells(alice):
    match = match_in(HARD, alice)
    entry = play(enter(match, "Bob"), always_stand)
    rounds = [row.to_round() for row in entry.session.rounds.all()]
    cells = {cell_of(round.hands[0].values, round.upcard.value).key for round in rounds}
    assert (len(cells), len(match.hard_cells)) == (10, 60)
    assert cells <= set(match.hard_cells)


@pytest.mark.parametrize("seed", range(3))
def test_entrants_who_play_differently_have_the_same_unseen_cards_before_every_bet(alice, seed):
    rng = random.Random(seed)
    rules = replace(TABLES[("downtown", "europe", "vegas")[seed]].rules, decks=2 + seed % 2)
    table = Table("custom", "Custom table", rules, Stakes(dollars(5000), 500, 50000))
    match = match_in(COUNTING, alice, table=COUNTING.with_bets(table))
    seen = []
    for name, choose in (("Hit", always_hit), ("Stand", always_stand), ("Any", at_random(rng))):
        entry, unseen = enter(match, name), []
        for _ in range(match.rounds):
            unseen.append(list(playing.seat_in(entry).game.unseen))
            entry = play(entry, choose, rounds=1, bet=rng.choice([10, 25, 50]))
        seen.append(unseen)
    assert seen == [list(match.seeds.order_by("number").values_list("unseen", flat=True))] * 3
    assert len({tuple(unseen) for unseen in seen[0]}) > 6
    close(match)
    assert audit() == []


def test_a_player_who_counts_the_cards_on_the_page_knows_the_shoe(alice):
    match = match_in(COUNTING, alice)
    entry = enter(match, "Bob")
    client, full = client_of(entry.player), list(playing.seat_in(entry).game.unseen)
    unseen, shuffles = list(full), 0
    for _ in range(match.rounds - 1):
        page = press(client, match, "deal")
        while (seat := playing.seat_in(entry)).game.in_round:
            assert page.context["after"] is None
            page = press(client, match, always_hit(seat))
        round, after = seat.game.round, page.context["after"]
        for card in (*round.dealer.cards, *round.hands[0].cards, *after.turned_up):
            unseen[card.value - 1] -= 1
        if after.is_new_shoe:
            unseen, shuffles = list(full), shuffles + 1
            assert "New shoe" in page.text
        else:
            announced = page.text[page.text.index('id="announcer"') :]
            assert all(card.name in announced for card in after.turned_up)
        assert unseen == list(seat.game.unseen)
        assert client.get(match.table_url).context["after"] == after
    assert shuffles == 1


def test_cards_drawn_beyond_the_twelve_go_back_and_the_player_is_told(alice):
    match = match_in(COUNTING, alice, rounds=100)
    entry = enter(match, "Bob")

    def greedily(seat):
        return Move.SPLIT if Move.SPLIT in seat.game.legal_moves else always_hit(seat)

    client = client_of(entry.player)
    while True:
        entry = play(entry, greedily, rounds=1)
        round = playing.seat_in(entry).game.round
        drawn = sum(len(hand.cards) for hand in (*round.hands, round.dealer))
        if drawn > 12 and playing.seat_in(entry).shoe.position:
            break
    page = client.get(match.table_url)
    assert len(page.context["after"].put_back) == drawn - 12
    assert "back in the shoe" in page.text


def test_a_counting_score_is_each_bet_times_its_edge_and_skill(alice):
    match = match_in(COUNTING, alice)
    small, large = (play(enter(match, f"P{bet}"), always_hit, bet=bet) for bet in (10, 50))
    edges = sum(match.seeds.values_list("edge", flat=True))
    assert small.result.score == pytest.approx(1000 * (edges + small.session.skill))
    assert large.result.score == pytest.approx(5 * small.result.score)
    assert play(enter(match, "Book")).result.score == match.results.get(house="The book").score


def test_the_review_has_each_rounds_count_edge_and_bets(alice):
    match = match_in(COUNTING, alice)
    ann = play(enter(match, "Ann"), bet=20)
    for name in ("Bob", "Cy"):
        play(enter(match, name), bet=50)
    unfinished = play(enter(match, "Di"), rounds=3, bet=30)
    url = f"{match.get_absolute_url()}bets/"
    assert client_of(unfinished.player).get(url).status_code == 302
    page = client_of(ann.player).get(url)
    for line, row in zip(page.context["lines"], ann.session.rounds.order_by("number"), strict=True):
        deck = row.shoe.to_deck()
        gone = [card.value for card in deck.dealt[: row.shoe_position]]
        running = sum(2 <= value <= 6 for value in gone) - sum(value in (1, 10) for value in gone)
        assert (line.shoe.running, line.shoe.cards) == (running, 104 - len(gone))
        assert (line.own, line.others, line.house) == (2000, [(5000, 2)], [(1000, ["The book"])])
    assert "2 players $50" in words(page)


@pytest.mark.parametrize(
    ("format", "table", "why"),
    [("counting", "classic", "two decks or more"), ("bridge", "vegas", "valid choice")],
)
def test_a_format_that_cannot_be_played_says_why(as_alice, format, table, why):
    form = {"format": format, "table": table, "rounds": 12, "start": "now", "minutes": 60}
    assert why in as_alice.post("/matches/new/", form | {"clock": 0}).text
    assert not Match.objects.exists()


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("format", [HARD, COUNTING])
def test_each_format_can_be_made_and_played_at_each_table_that_allows_it(as_alice, format, table):
    form = {"format": format.value, "table": table, "rounds": 5, "start": "now", "minutes": 60}
    as_alice.post("/matches/new/", form | {"clock": 0, "bets": "free"})
    if format.objection(TABLES[table].rules):
        assert not Match.objects.exists()
        return
    match = Match.objects.get()
    assert (match.min_bet, match.max_bet) == (1000, 5000 if format is COUNTING else 1000)
    entry = play(enter(match, "Bob"))
    rematch = making.rematch_of(match)
    assert (rematch.format, rematch.to_table()) == (format, match.to_table())
    assert (entry.result.played, audit()) == (5, [])


def test_the_form_starts_from_each_formats_usual_terms(as_alice):
    def initial(query):
        form = as_alice.get("/matches/new/", query).context["form"]
        return [form[name].value() for name in ("format", "table", "rounds")]

    assert initial({}) == ["hard", "vegas", 10]
    assert initial({"format": "counting"}) == ["counting", "downtown", 12]
