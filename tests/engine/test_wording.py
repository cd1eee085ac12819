import pytest

from tables.engine import CLASSIC, DOWNTOWN, HOME1, VEGAS, describe_result, describe_rules

from .helpers import deal, play, with_rules

# Each sentence, with its table and "player / dealer / draws / moves".
RESULTS = {
    "Dealer drew on 16 and bust with 24. You win $10.": (VEGAS, "T 8 / T 6 / 8 / stand"),
    "Dealer stood on 18 against your 20. You win $10.": (VEGAS, "T T / T 8 / / stand"),
    "Dealer stood on soft 17 against your 16. You lose $10.": (VEGAS, "T 6 / A 6 / / stand"),
    "Dealer drew on soft 17 and made 21 against your 20. You lose $20.": (
        DOWNTOWN,
        "6 5 / A 6 / 9 4 / double",
    ),
    "Dealer stood on 18 against your 18. Push: your $20 comes back.": (
        VEGAS,
        "6 5 / T 8 / 7 / double",
    ),
    "You bust with 26. You lose $10.": (VEGAS, "T 6 / T 6 / K / hit"),
    "You bust with 26. Dealer drew on 16 and made 18. You lose $10.": (
        CLASSIC,
        "T 6 / T 6 / K 2 / hit",
    ),
    "You bust with 26, which loses though the dealer bust after you. You lose $10.": (
        CLASSIC,
        "T 6 / T 6 / K K / hit",
    ),
    "Blackjack! You win $15.": (VEGAS, "A K / T 6 / /"),
    "Blackjack! Dealer drew on 16 and made 20. You win $15.": (HOME1, "A K / T 6 / 4 /"),
    "You and the dealer both have blackjack. Push: your $10 comes back.": (VEGAS, "A K / A K / /"),
    "Dealer drew on 16 and made 21, and here any 21 ties any 21. Push: your $10 comes back.": (
        HOME1,
        "A K / T 6 / 5 /",
    ),
    "Dealer has blackjack against your 20. You lose $10.": (VEGAS, "T T / A K / /"),
    "You surrendered 16 and keep half the bet. You lose $5.": (VEGAS, "T 6 / 9 T / / surrender"),
    "Dealer has blackjack against your 20. Insurance pays $10. You break even.": (
        VEGAS,
        "T T / K A / / insure",
    ),
    "Dealer stood on soft 19 against your 20. The $5 insurance is lost. You win $5.": (
        VEGAS,
        "T T / 8 A / / insure stand",
    ),
    "Dealer stood on 18. You win on 19, lose on 17. You break even.": (
        VEGAS,
        "9 9 / T 8 / T 8 / split stand stand",
    ),
    "Dealer stood on 18. You push on 18, bust on 25. In all you lose $10.": (
        VEGAS,
        "8 8 / T 8 / T 7 K / split stand hit",
    ),
    "You bust on 25, bust on 24. In all you lose $20.": (
        VEGAS,
        "8 8 / T 6 / 7 K 6 K / split hit hit",
    ),
    "You took even money on your blackjack. You win $10.": (VEGAS, "A K / K A / / insure"),
    "You and the dealer both have blackjack. Insurance pays $10. You win $10.": (
        with_rules(VEGAS, blackjack_pays="6:5"),
        "A K / K A / / insure",
    ),
    # This dealer would have hit, but for the Charlie.
    "Dealer had soft 17 against your 19. You win $10.": (
        with_rules(DOWNTOWN, charlie=5),
        "2 3 / A 6 / 4 5 5 / hit hit hit",
    ),
}


@pytest.mark.parametrize("sentence", RESULTS)
def test_a_result_is_explained_in_a_sentence(sentence):
    table, story = RESULTS[sentence]
    player, dealer, draws, moves = story.split("/")
    game = play(deal(table, player=player, dealer=dealer, draws=draws), moves)
    assert describe_result(game.round, table.rules) == sentence


def test_vegas_in_plain_words():
    assert describe_rules(VEGAS.rules) == [
        "Six decks, shuffled once 3/4 is dealt",
        "Blackjack pays 3:2",
        "Dealer stands on all 17s",
        "Dealer peeks for blackjack",
        "Double on any two cards, also after a split",
        "Split up to four hands, aces once",
        "Surrender and insurance offered",
    ]


@pytest.mark.parametrize(
    ("changes", "line"),
    [
        ({"decks": 1, "reshuffle_at": "2/3"}, "One deck, shuffled once 2/3 is dealt"),
        ({"blackjack_pays": "6:5"}, "Blackjack pays 6:5"),
        ({"dealer_hits_soft_17": True}, "Dealer hits soft 17"),
        ({"equal_totals_push": True}, "Any 21 ties any 21, even a blackjack"),
        ({"dealer_always_plays": True}, "Dealer plays on even after you bust"),
        ({"double": "none"}, "No doubling"),
        ({"double": "9-11", "max_hands": 1}, "Double on hard 9 to 11"),
        ({"double_after_split": False}, "Double on any two cards, not after a split"),
        ({"max_hands": 1}, "No splitting"),
        ({"max_hands": 2}, "Split a pair once"),
        ({"max_hands": 3, "resplit_aces": True}, "Split up to three hands, aces too"),
        ({"charlie": 5}, "Charlie: 5 cards without a bust win, unless the dealer has blackjack"),
        ({"surrender": False}, "Insurance offered"),
    ],
)
def test_every_custom_rule_is_stated(changes, line):
    assert line in describe_rules(with_rules(VEGAS, **changes).rules)
