import pytest

from tables.engine import TABLES, VEGAS, Malformed, Rules, Stakes, dollars, table_named

NAMES = ("classic", "home1", "home6", "vegas", "downtown")
RULES = {
    "decks": (1, 1, 6, 6, 2),
    "dealer_hits_soft_17": (False, False, False, False, True),
    "dealer_peeks": (False, False, False, True, True),
    "equal_totals_push": (True, True, True, False, False),
    "dealer_always_plays": (True, False, False, False, False),
    "blackjack_pays": ("3:2",) * 5,
    "double": ("none", "any", "any", "any", "any"),
    "double_after_split": (False, True, True, True, True),
    "max_hands": (1, 2, 2, 4, 4),
    "resplit_aces": (False,) * 5,
    "surrender": (False, False, False, True, False),
    "insurance": (False, False, False, True, True),
    "reshuffle_at": ("2/3", "2/3", "2/3", "3/4", "2/3"),
}


@pytest.mark.parametrize("name", NAMES)
def test_the_named_tables_keep_their_rules_and_stakes(name):
    column = NAMES.index(name)
    assert TABLES[name].rules.to_dict() == {rule: row[column] for rule, row in RULES.items()}
    assert TABLES[name].stakes == Stakes(dollars(1000), dollars(5), dollars(500))


def test_europe_is_vegas_with_no_hole_card():
    changes = {"dealer_peeks": False, "no_hole_card": True, "double": "9-11", "max_hands": 2}
    assert TABLES["europe"].rules.to_dict() == VEGAS.rules.to_dict() | changes | {
        "surrender": False
    }


def test_a_table_is_found_in_any_case():
    assert table_named(" Vegas ") is VEGAS


@pytest.mark.parametrize(
    "changes",
    [
        {"decks": 8},
        {"reshuffle_at": "1/2"},
        {"reshuffle_at": "0.875"},
        {"charlie": 7},
        {"double": "9-11"},
    ],
)
def test_custom_rules_reach_the_ends_of_each_range(changes):
    assert Rules().with_changes(changes).to_dict() == Rules().to_dict() | changes


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"decks": 0}, "1 to 8 decks"),
        ({"decks": 9}, "1 to 8 decks"),
        ({"decks": True}, "decks must be a whole number"),
        ({"decks": "6"}, "decks must be a whole number"),
        ({"surrender": "false"}, "surrender must be true or false"),
        ({"max_hands": 0}, "1 to 4"),
        ({"max_hands": 5}, "1 to 4"),
        ({"blackjack_pays": "2:1"}, "3:2, 7:5, 6:5 or 1:1"),
        ({"double": "8-11"}, "any, 9-11, 10-11 or none"),
        ({"no_hole_card": True}, "no hole card cannot peek"),
        ({"charlie": 4}, "0, 5, 6 or 7"),
        ({"reshuffle_at": "49/100"}, "1/2 to 7/8"),
        ({"reshuffle_at": "0.88"}, "1/2 to 7/8"),
        ({"reshuffle_at": "1/0"}, "1/2 to 7/8"),
        ({"jokers": 2}, 'no rule called "jokers"'),
    ],
)
def test_invalid_rules_name_the_cause(changes, cause):
    with pytest.raises(Malformed, match=cause):
        Rules().with_changes(changes)


def test_custom_stakes_go_from_a_dollar_to_a_million():
    Stakes(dollars(1_000_000), dollars(1), dollars(1_000_000)).check_bet(100, 100)
    with pytest.raises(Malformed, match=r"up to \$1,000,000"):
        Stakes(bankroll=dollars(1_000_001))


@pytest.mark.parametrize(
    ("stakes", "cause"),
    [
        ({"min_bet": 0}, r"from \$1 up"),
        ({"min_bet": 550}, "whole dollars"),
        ({"max_bet": 1050}, "whole dollars"),
        ({"max_bet": 400}, "cannot be below the minimum"),
        ({"bankroll": 499}, "must cover the minimum"),
    ],
)
def test_invalid_stakes_name_the_cause(stakes, cause):
    with pytest.raises(Malformed, match=cause):
        Stakes(**stakes)


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        *((typed, "3/4") for typed in ("75%", " 75 % ", "4.5/6", "4,5 / 6", ".75")),
        *((same, same) for same in ("0.75", "6/8")),
        ("87.5%", "7/8"),
        ("65%", "0.65"),
        ("3.5/6", "7/12"),
    ],
)
def test_a_cut_card_is_read_as_people_write_it(typed, stored):
    assert (
        Rules(reshuffle_at=typed).reshuffle_at == Rules(reshuffle_at=stored).reshuffle_at == stored
    )
